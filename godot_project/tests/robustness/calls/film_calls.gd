extends "res://tests/robustness/calls/calls.gd"


func of(film):
	var stock = film.stock
	return [
		func(): FilmGrainRect.set_reduced_motion(dice.one_in(2)),
		func(): film.stock = stock.blend(dice.object("FilmStock"), dice.number()),
		func(): stock.from_json(stock.to_json()),
		func(): stock.from_json(stock.to_json().erase(dice.randi_range(0, 900), dice.randi_range(1, 9))),
	]
