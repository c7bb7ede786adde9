extends "res://bench/film_bench.gd"
func sh(filter: String, body: String) -> Shader:
	var s := Shader.new()
	s.code = "shader_type canvas_item; render_mode unshaded, blend_disabled; uniform sampler2D screen: hint_screen_texture, %s, repeat_disable; uniform vec2 o = vec2(0.001); void fragment(){ vec2 u=SCREEN_UV; ivec2 p=ivec2(FRAGCOORD.xy); COLOR=vec4((%s).rgb,1.0);}" % [filter, body]
	return s
func run() -> void:
	var screen: SubViewport = add_screen(SIZE)
	screen.disable_3d = true
	var picture := TextureRect.new()
	picture.texture = _noise(SIZE)
	screen.add_child(picture)
	var L: String = "filter_linear"
	var M: String = "filter_linear_mipmap"
	var all: Dictionary = {article=ARTICLE_SHADER, read=SCREEN_READ_SHADER,
		noread=sh(L,"(o.x>1.0?texelFetch(screen,p,0):vec4(u,u))"),
		fetch=sh(L,"texelFetch(screen,p,0)"), fetch4=sh(L,"texelFetch(screen,p,0)+texelFetch(screen,p+1,0)+texelFetch(screen,p+2,0)+texelFetch(screen,p+3,0)"),
		near=sh("filter_nearest","textureLod(screen,u,0.0)"),
		lin=sh(L,"textureLod(screen,u,0.0)"), lin_auto=sh(L,"texture(screen,u)"),
		lin4=sh(L,"textureLod(screen,u,0.0)+textureLod(screen,u+o,0.0)+textureLod(screen,u-o,0.0)+textureLod(screen,u+o*2.0,0.0)"),
		lin4_auto=sh(L,"texture(screen,u)+texture(screen,u+o)+texture(screen,u-o)+texture(screen,u+o*2.0)"),
		mip_fetch=sh(M,"texelFetch(screen,p,0)"), mip0=sh(M,"textureLod(screen,u,0.0)"),
		mip04=sh(M,"textureLod(screen,u,0.0)+textureLod(screen,u+o,0.0)+textureLod(screen,u-o,0.0)+textureLod(screen,u+o*2.0,0.0)"),
		mip25=sh(M,"textureLod(screen,u,2.5)"), mip3=sh(M,"textureLod(screen,u,3.0)")}
	var best: Dictionary = {}
	for turn: int in 4:
		for title: String in all:
			var node: Node = _overlay(all[title])
			screen.add_child(node)
			for i: int in 4:
				var t: float = now()
				await draw_frames(1)
				best[title] = minf(best.get(title, 1e9), (now() - t) * 1000.0)
			node.free()
	print(" ".join(best.keys().map(func(k: String) -> String: return "%s=%.1f" % [k, best[k]])))
