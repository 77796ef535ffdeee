extends Node2D
## Click to send a crowd across a tile map, and build walls as it walks.

## Road, grass, forest, water and wall, in the order of the atlas.
const TILES := "=.T~#"
const MAP: Array[String] = [
	"..TT.........~~.....TTTT......",
	".TTT.........~~......TTTT.....",
	"..T.....==========....TT......",
	"........=....~~..=............",
	"........=...~~~..=......TT....",
	"........=...~~...=======.T....",
	"........=..T~~.........=......",
	"=========.TT~~..TT.....=......",
	"........=.TT~~.TTTT....=======",
	"........=..T~~~.TTTT...=......",
	"........=....~~..TT....=......",
	"........=....~~........=..TT..",
	"..TT....================.TTTT.",
	".TTTT........~~...........TT..",
	"..TTT........~~~....~~........",
	"...T..........~~...~~~~.......",
]
const CAMP := Rect2i(1, 5, 3, 5)
const UNIT := preload("res://unit.svg")

var grid := GridtrailGrid2D.new()
var crowd: GridtrailCrowd
var sprites: Dictionary = {}
## The way to the goal from every cell, to draw. It is null until the first click.
var field: GridtrailField
var goal: Vector2i
var is_building := true

@onready var ground: TileMapLayer = $Ground
@onready var walls: TileMapLayer = $Walls
@onready var timer: Timer = $Tick


func _ready() -> void:
	for y in MAP.size():
		for x in MAP[y].length():
			ground.set_cell(Vector2i(x, y), 0, Vector2i(TILES.find(MAP[y][x]), 0))
	grid.diagonal_mode = GridtrailGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update_from_layer(ground, "solid", "weight")
	crowd = grid.create_crowd()
	for cell: Dictionary in grid.get_point_data_in_region(CAMP):
		var sprite := Sprite2D.new()
		sprite.texture = UNIT
		sprite.position = cell.position
		add_child(sprite)
		sprites[crowd.add_unit(cell.id)] = sprite


func _unhandled_input(event: InputEvent) -> void:
	var mouse := make_input_local(event) as InputEventMouse
	if mouse == null or not grid.is_in_boundsv(ground.local_to_map(mouse.position)):
		return
	var id := ground.local_to_map(mouse.position)
	var pressed: int = mouse.get("button_index") if mouse.is_pressed() else MOUSE_BUTTON_NONE
	if pressed == MOUSE_BUTTON_LEFT:
		send(id)
	if pressed == MOUSE_BUTTON_RIGHT:
		is_building = not grid.is_point_solid(id)
	if pressed == MOUSE_BUTTON_RIGHT or mouse.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		set_wall(id, is_building)


func _draw() -> void:
	if field == null:
		return
	for unit in crowd.get_units():
		var path := field.get_id_path(crowd.get_point_id(unit))
		if path.size() > 1 and crowd.get_status(unit) == GridtrailCrowd.STATUS_MOVING:
			draw_polyline(path.map(grid.get_point_position), Color("a8321f"), 2.0, true)
	draw_arc(grid.get_point_position(goal), 12.0, 0.0, TAU, 32, Color.WHITE, 4.0, true)


func send(id: Vector2i) -> void:
	if grid.is_point_solid(id):
		return
	goal = id
	field = grid.get_flow_field(goal)
	for unit in crowd.get_units():
		crowd.set_goal(unit, goal)


func set_wall(id: Vector2i, is_wall: bool) -> void:
	var is_water: bool = ground.get_cell_tile_data(id).get_custom_data("solid")
	if is_water or crowd.get_unit_at(id) != -1 or (field != null and id == goal):
		return
	walls.set_cell(id, 0 if is_wall else -1, Vector2i(TILES.find("#"), 0))
	grid.set_point_solid(id, is_wall)
	if field != null:
		field.repair()


func tick() -> void:
	for unit in crowd.tick():
		var to := crowd.get_point_position(unit)
		create_tween().tween_property(sprites[unit], "position", to, timer.wait_time)
	queue_redraw()
