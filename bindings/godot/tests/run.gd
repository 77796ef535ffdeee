extends SceneTree
## Runs every `test_` method of each `*_test.gd` beside it. An error that no test expects fails.

const Suite := preload("suite.gd")


func _initialize() -> void:
	# Nodes can join the tree only from the first frame.
	process_frame.connect(run, CONNECT_ONE_SHOT)


func run() -> void:
	var errors := Suite.Errors.new()
	OS.add_logger(errors)
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at("res://tests"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		if not script.can_instantiate():
			print("FAILED ", file, ": ", errors.take())
			failed += 1
			continue
		for method in script.get_script_method_list():
			var name: String = method.name
			if not name.begins_with("test_"):
				continue
			var suite: Suite = script.new()
			suite.errors = errors
			suite.random.seed = name.hash()
			suite.call(name)
			var faults := suite.faults + errors.take()
			if faults.is_empty() and suite.checks > 0:
				passed += 1
			else:
				print("FAILED %s %s\n  %s" % [file, name, "\n  ".join(faults.slice(0, 5))])
				failed += 1
	OS.remove_logger(errors)
	print("%d tests passed, %d failed" % [passed, failed])
	quit(0 if failed == 0 and passed > 0 else 1)
