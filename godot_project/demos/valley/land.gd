extends MeshInstance3D
## Builds the valley's ground, plants its trees, and stands the buildings on it.

const CELLS: int = 120
const TREES: int = 1500
const KNOLL: Vector2 = Vector2(34.0, -6.0)
const VILLAGE: Vector2 = Vector2(-68.0, -76.0)

@export var trees: MultiMeshInstance3D
@export var buildings: Node3D

var _noise := FastNoiseLite.new()


func _ready() -> void:
	_noise.seed = 11
	_noise.frequency = 0.004
	_noise.fractal_octaves = 4
	_build_ground()
	_plant_trees()
	for building: Node3D in buildings.get_children():
		building.position.y = height_at(Vector2(building.position.x, building.position.z))


## The water is at 0.
func height_at(point: Vector2) -> float:
	var river: float = absf(point.x - 30.0 - sin(point.y * 0.016 + 0.6) * 52.0 + (point.y + 150.0) * 0.25)
	var banks: float = smoothstep(4.0, 150.0, river)
	var hills: float = 3.0 + banks * (13.0 + _noise.get_noise_2dv(point) * 26.0)
	var ridges: float = 1.0 - absf(_noise.get_noise_2dv(point * 0.8 + Vector2(900.0, 0.0))) * 1.3
	var mountains: float = smoothstep(-270.0, -640.0, point.y) * (0.35 + banks * 0.65) * ridges * 125.0
	var knoll: float = exp(-point.distance_squared_to(KNOLL) / 1700.0) * 20.0
	var bed: float = smoothstep(24.0, 4.0, river) * smoothstep(-400.0, -280.0, point.y) * 6.5
	return maxf(hills, 1.5) + mountains + knoll - bed


func _build_ground() -> void:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row: int in CELLS + 1:
		for column: int in CELLS + 1:
			var point: Vector2 = _in_view(Vector2(column, row) / CELLS)
			surface.add_vertex(Vector3(point.x, height_at(point), point.y))
	for row: int in CELLS:
		for column: int in CELLS:
			for step: int in [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2]:
				surface.add_index(row * (CELLS + 1) + column + step)
	surface.generate_normals()
	mesh = surface.commit()


## Spreads a square from 0 to 1 over what the camera sees, more densely where that is near.
func _in_view(share: Vector2) -> Vector2:
	var depth: float = lerpf(share.y, share.y * share.y, 0.6) * 820.0
	return Vector2((share.x - 0.5) * (260.0 + depth * 2.0), 70.0 - depth)


func _plant_trees() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var forest: MultiMesh = trees.multimesh
	forest.instance_count = TREES
	var planted: int = 0
	while planted < TREES:
		var point: Vector2 = _in_view(Vector2(random.randf_range(0.08, 0.92), random.randf_range(0.1, 0.72)))
		if not _has_tree(point):
			continue
		var size: float = random.randf_range(1.5, 2.9)
		var shape: Vector3 = Vector3(size, size * random.randf_range(0.9, 1.5), size)
		var place := Vector3(point.x, height_at(point) + shape.y * 0.7, point.y)
		forest.set_instance_transform(planted, Transform3D(Basis(Vector3.UP, size * 9.0).scaled(shape), place))
		planted += 1


## Trees grow in woods, and along some of the hedges of `ground.gdshader`.
func _has_tree(point: Vector2) -> bool:
	if point.distance_to(KNOLL) < 34.0 or point.distance_to(VILLAGE) < 32.0:
		return false
	var field := Vector2(point.x + point.y * 0.45 + sin(point.y * 0.02) * 14.0, point.y - point.x * 0.3) / 38.0
	var from_hedge: Vector2 = (field - field.round()).abs()
	var woods: float = _noise.get_noise_2dv(point * 2.4 + Vector2(0.0, 500.0))
	if woods < 0.3 and (woods < -0.05 or minf(from_hedge.x, from_hedge.y) > 0.03):
		return false
	var height: float = height_at(point)
	return height > 1.0 and height < 46.0
