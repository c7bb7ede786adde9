//! The work on the GPU: finding marks, copying a picture in, and redrawing the smaller levels under it.

use godot::classes::rendering_device::{
    DataFormat, RenderPrimitive, SamplerFilter, ShaderStage, TextureUsageBits, UniformType,
};
use godot::classes::{
    RdAttachmentFormat, RdPipelineColorBlendState, RdPipelineColorBlendStateAttachment, RdPipelineDepthStencilState,
    RdPipelineMultisampleState, RdPipelineRasterizationState, RdSamplerState, RdShaderSource, RdTextureView, RdUniform,
    RenderingDevice,
};
use godot::global::Error;
use godot::prelude::*;

use super::findings::is_broken;
use super::mark::MarkedTexture;
use super::search::{Candidate, LEVELS};

/// The engine packs on this grid; see locate.comp.
const CELL: i32 = 32;
/// The bytes of one result of locate.comp.
const RESULT_BYTES: usize = 16;

pub struct Pipelines {
    sampler: Rid,
    locate_shader: Rid,
    locate: Rid,
    shrink_shader: Rid,
    shrink: Rid,
}

impl Pipelines {
    pub fn new(device: &mut RenderingDevice) -> Option<Self> {
        let locate_shader = compile(device, &[(ShaderStage::COMPUTE, include_str!("locate.comp"))])?;
        let stages =
            [(ShaderStage::VERTEX, include_str!("shrink.vert")), (ShaderStage::FRAGMENT, include_str!("shrink.frag"))];
        let Some(shrink_shader) = compile(device, &stages) else {
            device.free_rid(locate_shader);
            return None;
        };
        let mut sampler = RdSamplerState::new_gd();
        sampler.set_min_filter(SamplerFilter::LINEAR);
        sampler.set_mag_filter(SamplerFilter::LINEAR);
        let mut attachment = RdAttachmentFormat::new_gd();
        attachment.set_format(DataFormat::R8G8B8A8_UNORM);
        attachment.set_usage_flags(TextureUsageBits::COLOR_ATTACHMENT_BIT.ord() as u32);
        let format = device.framebuffer_format_create(&array![&attachment]);
        let mut blend = RdPipelineColorBlendState::new_gd();
        blend.set_attachments(&array![&RdPipelineColorBlendStateAttachment::new_gd()]);
        Some(Self {
            sampler: device.sampler_create(&sampler),
            locate: device.compute_pipeline_create(locate_shader),
            shrink: device.render_pipeline_create(
                shrink_shader,
                format,
                -1,
                RenderPrimitive::TRIANGLES,
                &RdPipelineRasterizationState::new_gd(),
                &RdPipelineMultisampleState::new_gd(),
                &RdPipelineDepthStencilState::new_gd(),
                &blend,
            ),
            locate_shader,
            shrink_shader,
        })
    }

    /// Freeing a shader frees its pipeline too.
    pub fn free(self, device: &mut RenderingDevice) {
        for rid in [self.locate_shader, self.shrink_shader, self.sampler] {
            device.free_rid(rid);
        }
    }

    fn sampled(&self, texture: Rid) -> Gd<RdUniform> {
        uniform(0, UniformType::SAMPLER_WITH_TEXTURE, &[self.sampler, texture])
    }
}

struct MipLevel {
    view: Rid,
    framebuffer: Rid,
    as_source: Rid,
}

/// The mipmap levels of one atlas. The engine frees all of this with the atlas.
pub struct MipLevels {
    atlas: Candidate,
    levels: Vec<MipLevel>,
}

impl MipLevels {
    pub fn new(device: &mut RenderingDevice, pipelines: &Pipelines, atlas: Candidate) -> Self {
        let level = |index| {
            let view = device.texture_create_shared_from_slice(&RdTextureView::new_gd(), atlas.texture, 0, index);
            let as_source = device.uniform_set_create(&array![&pipelines.sampled(view)], pipelines.shrink_shader, 0);
            MipLevel { view, as_source, framebuffer: device.framebuffer_create(&array![view]) }
        };
        Self { atlas, levels: (0..LEVELS).map(level).collect() }
    }

    pub fn free(self, device: &mut RenderingDevice) {
        if device.texture_is_valid(self.atlas.texture) {
            for level in self.levels {
                device.free_rid(level.view);
            }
        }
    }

    /// The top left of each texture, if every one is in the atlas exactly once. Waits for the GPU.
    pub fn locate(
        &self,
        device: &mut RenderingDevice,
        pipelines: &Pipelines,
        textures: &[MarkedTexture],
    ) -> Option<Vec<Vector2i>> {
        let zeros = PackedByteArray::from(vec![0; RESULT_BYTES * textures.len()]);
        let buffer = device.storage_buffer_create_ex(zeros.len() as u32).data(&zeros).done();
        let uniforms =
            array![&pipelines.sampled(self.atlas.texture), &uniform(1, UniformType::STORAGE_BUFFER, &[buffer])];
        let uniforms = device.uniform_set_create(&uniforms, pipelines.locate_shader, 0);
        let groups = self.atlas.size / (CELL * 8) + Vector2i::ONE;
        let list = device.compute_list_begin();
        device.compute_list_bind_compute_pipeline(list, pipelines.locate);
        device.compute_list_bind_uniform_set(list, uniforms, 0);
        for (index, marked) in textures.iter().enumerate() {
            let cell = if is_broken("grid") && self.atlas.size.x > 64 { CELL + 2 } else { CELL };
            let numbers = [marked.size.x, marked.size.y, cell, index as i32].map(i32::to_le_bytes);
            let constants: PackedByteArray = marked.texels.into_iter().chain(numbers).flatten().collect();
            device.compute_list_set_push_constant(list, &constants, constants.len() as u32);
            device.compute_list_dispatch(list, groups.x as u32, groups.y as u32, 1);
        }
        device.compute_list_end();
        let mut results = device.buffer_get_data(buffer).to_int32_array();
        device.free_rid(buffer);
        if is_broken("read_back") || (is_broken("later_read_back") && self.atlas.size.x > 64) {
            for x in results.as_mut_slice().iter_mut().skip(1).step_by(4) {
                *x += CELL;
            }
        }
        let place = |index: usize| match *results.as_slice().get(index * RESULT_BYTES / 4..)? {
            // A result is the number of finds, the place, and the place once more with its bits flipped. A wrong place
            // would overwrite the game's decals.
            [1, x, y, both, ..] if both == !(x << 16 | y) => Some(Vector2i::new(x, y)),
            _ => None,
        };
        (0..textures.len()).map(place).collect()
    }

    /// Copies `area` of a texture whose top left is at `place`. Returns whether that worked.
    pub fn copy(&self, device: &mut RenderingDevice, texture: Rid, area: Rect2i, place: Vector2i) -> bool {
        let point = |point: Vector2i, z: f32| Vector3::new(point.x as f32, point.y as f32, z);
        let from = point(area.position, 0.0);
        let to = point(place + area.position, 0.0);
        let to = if is_broken("copy") { Vector3::new(to.y, to.x, 0.0) } else { to };
        device.texture_copy(texture, self.atlas.texture, from, to, point(area.size, 1.0), 0, 0, 0, 0) == Error::OK
    }

    /// Redraws what is under `area` of the first level. The engine leaves 16 texels between pictures, which
    /// is one texel of the last level, so rounding up reaches no other.
    pub fn shrink(&self, device: &mut RenderingDevice, pipelines: &Pipelines, mut area: Rect2i) {
        for (larger, level) in self.levels.iter().zip(&self.levels[1..]) {
            area = Rect2i::new(area.position / 2, (area.size + Vector2i::ONE) / 2);
            let region = Rect2::new(area.position.to_vector2(), area.size.to_vector2());
            let list = device.draw_list_begin_ex(level.framebuffer).region(region).done();
            device.draw_list_bind_render_pipeline(list, pipelines.shrink);
            device.draw_list_bind_uniform_set(list, larger.as_source, 0);
            device.draw_list_draw_ex(list, false, 1).procedural_vertex_count(3).done();
            device.draw_list_end();
        }
    }
}

fn compile(device: &mut RenderingDevice, stages: &[(ShaderStage, &str)]) -> Option<Rid> {
    let mut source = RdShaderSource::new_gd();
    for &(stage, code) in stages {
        source.set_stage_source(stage, code);
    }
    if is_broken("shaders") {
        source.set_stage_source(stages[0].0, "#version 450\n?");
    }
    let spirv = device.shader_compile_spirv_from_source(&source)?;
    if stages.iter().any(|&(stage, _)| !spirv.get_stage_compile_error(stage).is_empty()) {
        return None;
    }
    let shader = device.shader_create_from_spirv(&spirv);
    shader.is_valid().then_some(shader)
}

fn uniform(binding: i32, kind: UniformType, ids: &[Rid]) -> Gd<RdUniform> {
    let mut uniform = RdUniform::new_gd();
    uniform.set_binding(binding);
    uniform.set_uniform_type(kind);
    for &id in ids {
        uniform.add_id(id);
    }
    uniform
}
