#version 450
// Looks for one texture's mark. The engine starts each texture in the middle of a cell of its grid.
layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 0) uniform sampler2D atlas;
struct Result {
	int count, x, y, both;
};
layout(set = 0, binding = 1, std430) buffer Results {
	Result results[];
};
layout(push_constant, std430) uniform Wanted {
	uvec4 top_left;
	uvec4 bottom_right;
	ivec2 size;
	int cell;
	int index;
} wanted;

bool holds(ivec2 texel, uint color) {
	return all(lessThan(abs(texelFetch(atlas, texel, 0) - unpackUnorm4x8(color)), vec4(0.02)));
}

void main() {
	ivec2 first = ivec2(gl_GlobalInvocationID.xy) * wanted.cell + wanted.cell / 2;
	ivec2 last = first + wanted.size - 1;
	if (any(greaterThanEqual(last, textureSize(atlas, 0)))) {
		return;
	}
	for (int i = 0; i < 4; i++) {
		if (!holds(first + ivec2(i, 0), wanted.top_left[i]) || !holds(last - ivec2(i, 0), wanted.bottom_right[i])) {
			return;
		}
	}
	if (atomicAdd(results[wanted.index].count, 1) == 0) {
		results[wanted.index].x = first.x;
		results[wanted.index].y = first.y;
		results[wanted.index].both = ~(first.x << 16 | first.y);
	}
}
