extends "suite.gd"
## Holds grids made from a TileMapLayer against the layer's own neighbours and positions.

## Solid, weight and area. The first tile's data is left unset.
const TILES: Array[Array] = [[], [false, 3.0, 7], [true, 1.0, 0]]


func test_every_shape_and_layout() -> void:
	for shape in 4:
		for layout in 6:
			for axis in 2:
				for corner: Vector2i in [Vector2i(-3, -4), Vector2i(2, -1)]:
					var layer := layer_of(shape, layout, axis)
					for id in ids_in(Rect2i(corner, Vector2i(7, 6))):
						var tile: int = [0, 0, 0, 0, 1, 1, 2, -1][random.randi() % 8]
						layer.set_cell(id, 0, Vector2i(tile, 0) if tile >= 0 else -Vector2i.ONE)
					compare(layer)
					layer.free()


func test_hexagons_see_wrap_and_jump() -> void:
	var layer := layer_of(TileSet.TILE_SHAPE_HEXAGON, TileSet.TILE_LAYOUT_STACKED, 0)
	for id in ids_in(Rect2i(-3, -3, 8, 6)):
		layer.set_cell(id, 0, Vector2i.ZERO)
	var grid := GridtrailGrid2D.new()
	grid.wrap_x = true
	check(grid.update_from_layer(layer))
	equal(grid.get_field_of_view(Vector2i.ZERO, 1).size(), 7)
	equal(grid.get_id_path(Vector2i(-3, 0), Vector2i(4, 0)).size(), 2)
	grid.jumping_enabled = true
	equal(grid.get_id_path(Vector2i(0, -2), Vector2i(2, 2)), [Vector2i(0, -2), Vector2i(2, 2)])
	grid.diagonal_mode = GridtrailGrid2D.DIAGONAL_MODE_ALWAYS
	equal(grid.get_id_path(Vector2i(0, 0), Vector2i(1, 0)), [])
	reported("hexagons")
	layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_STAIRS_DOWN
	check(not grid.update_from_layer(layer))
	reported("can wrap")
	layer.free()


func test_a_bad_layer_leaves_the_grid_as_it_was() -> void:
	var grid := grid_of([".#"])
	var layer := layer_of(0, 0, 0)
	layer.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	check(not grid.update_from_layer(null))
	reported("must be a TileMapLayer")
	check(not grid.update_from_layer(layer, "wall"))
	reported('no custom data layer "wall"')
	check(not grid.update_from_layer(layer, "weight"))
	reported("must hold a bool")
	layer.get_cell_tile_data(Vector2i.ZERO).set_custom_data("weight", -2.0)
	check(not grid.update_from_layer(layer, "", "weight"))
	reported("weight scale is -2")
	layer.set_cell(Vector2i(30000, 30000), 0, Vector2i.ZERO)
	check(not grid.update_from_layer(layer))
	reported("30001")
	check(grid.is_point_solid(Vector2i(1, 0)))
	layer.clear()
	check(grid.update_from_layer(layer))
	equal(grid.region, Rect2i())
	layer.tile_set = null
	check(not grid.update_from_layer(layer))
	reported("no tile set")
	layer.free()


func compare(layer: TileMapLayer) -> void:
	var grid := GridtrailGrid2D.new()
	grid.diagonal_mode = GridtrailGrid2D.DIAGONAL_MODE_NEVER
	check(grid.update_from_layer(layer, "solid", "weight", "area"))
	equal(grid.region, layer.get_used_rect())
	for id in ids_in(grid.region):
		var tile := layer.get_cell_atlas_coords(id).x
		equal(grid.get_point_position(id), layer.map_to_local(id))
		equal(grid.is_point_solid(id), tile not in [0, 1])
		equal(grid.get_point_weight_scale(id), 3.0 if tile == 1 else 1.0)
		equal(grid.get_point_area(id), 7 if tile == 1 else 0)
	grid.fill_solid_region(grid.region, false)
	grid.fill_weight_scale_region(grid.region, 1.0)
	for id in ids_in(grid.region):
		var wanted := layer.get_surrounding_cells(id).filter(grid.is_in_boundsv) + [id]
		var found := grid.get_movement_range(id, 1.0).get_reached_ids()
		wanted.sort()
		found.sort()
		equal(found, wanted)
	check(grid.get_field_of_view(grid.region.position, INF).all(grid.is_in_boundsv))


func layer_of(shape: int, layout: int, axis: int) -> TileMapLayer:
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(32, 20)
	tile_set.tile_shape = shape as TileSet.TileShape
	tile_set.tile_layout = layout as TileSet.TileLayout
	tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
	for at in 3:
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(at, ["solid", "weight", "area"][at])
		tile_set.set_custom_data_layer_type(at, [TYPE_BOOL, TYPE_FLOAT, TYPE_INT][at])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(48, 16, false, Image.FORMAT_L8))
	tile_set.add_source(atlas, 0)
	for x in TILES.size():
		atlas.create_tile(Vector2i(x, 0))
		for at in TILES[x].size():
			atlas.get_tile_data(Vector2i(x, 0), 0).set_custom_data_by_layer_id(at, TILES[x][at])
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	return layer
