extends "suite.gd"
## Runs each example of the manual, with the demo's layers at hand.

const HEAD := "extends RefCounted\nfunc run(ground: TileMapLayer, walls: TileMapLayer) -> bool:\n"


func test_the_examples_run() -> void:
	var demo: Node2D = load("res://main.tscn").instantiate()
	(Engine.get_main_loop() as SceneTree).root.add_child(demo)
	for block in FileAccess.get_file_as_string("res://godot.md").split("```gdscript\n").slice(1):
		var script := GDScript.new()
		script.source_code = HEAD + (block.get_slice("```", 0) + "return true").indent("\t")
		script.reload()
		check(script.new().run(demo.ground, demo.walls), block.get_slice("```", 0))
	demo.free()
