extends "res://tests/robustness/calls/calls.gd"

const Scripted = preload("res://tests/film/scripted.gd")


func prepare(film):
	film.burn_duration = 0.5


func of(film):
	var stock = film.stock
	# By id, since the film may be gone by the time that a resource calls back.
	var id = film.get_instance_id()
	var act = func(): call_back.call(instance_from_id(id))
	return [
		func(): FilmGrainRect.set_reduced_motion(dice.one_in(2)),
		func(): film.stock = stock.blend(dice.object("FilmStock"), dice.number()),
		func(): stock.from_json(stock.to_json()),
		func(): stock.from_json(stock.to_json().erase(dice.randi_range(0, 900), dice.randi_range(1, 9))),
		func(): film.cue(dice.pick([0, 1, 2, 3, 3, -1, 1 << 40])),
		func(): film.cue_at(dice.randi_range(0, 3), film.film_time - dice.number(0.0, 0.5)),
		film.clear_cues,
		film.warm_up.bind([dice.object("FilmStock"), 7]),
		func(): film.stock = _scripted_stock(act),
		func(): film.shader_override = Scripted.UserShader.new(act),
	]


func _scripted_stock(act):
	var stock = Scripted.Stock.new(act)
	stock.lut = dice.pick([Scripted.Cube, Scripted.Flat]).new(act)
	stock.damage_mask = Scripted.Flat.new(act) if dice.one_in(2) else null
	stock.changed.connect(act)
	return stock
