@tool
extends "nodes.gd"
# The recorder and the link. tests/bindings/editor.c attaches from outside, and CI replays the recordings.


func run() -> void:
	equal(new_world().simulation.listener() == null, true, "nothing listens unasked")
	equal(new_world().save_recording(written("none")), ERR_UNCONFIGURED, "nor records")
	printed("recorder is off")
	await an_editor_pauses_and_changes_the_game()
	a_stream_is_a_recording()


func written(file: String) -> String:
	return OS.get_cmdline_user_args()[0].path_join(file + ".beckon-run")


func an_editor_pauses_and_changes_the_game() -> void:
	var world := new_world({debug = true, use_navigation = true, minutes_per_second = 0.2})
	add_floor()
	var bell := place(Node3D.new(), BeckonObject.new(), "bell", Vector3(9, 0, 0))
	var ann: BeckonAgent = place(Node3D.new(), BeckonAgent.new(), "person", Vector3(1, 0, 1), [NavigationAgent3D.new()])
	ann.order_use(bell, "ring")
	while ann.get_parent().position.z < 2.0 and world.minutes < 1000.0:
		await frames(1)
	equal(world.simulation.listener().port > 0, true, "the checkbox listens")
	get_tree().paused = true
	world.simulation.listen({name = "godot"})
	while world.library.definition_name("object", "bell") != "Gong":
		OS.delay_msec(10)
		await frames(1)
	get_tree().paused = false
	await frames(2)
	var paused := [world.minutes, ann.get_parent().position]
	await frames(50)
	equal([world.minutes, ann.get_parent().position], paused, "the editor's pause holds the walker too")
	world.simulation.stop_listening()
	var event: BeckonEvent = await ann.finished
	equal(event.interaction, "ring", "the walk goes on")
	await frames(2)
	equal(world.save_recording(written("flight")), OK, "the recording")
	equal(world.save_recording(written("nowhere/flight")), ERR_FILE_NOT_FOUND, "one that cannot be written")


func a_stream_is_a_recording() -> void:
	var simulation := new_world({scene = "noon"}).simulation
	var file := FileAccess.open(written("stream"), FileAccess.WRITE)
	simulation.start_stream({takes_commands = true})
	simulation.step(200)
	var bytes := simulation.read_stream(1000)
	while not bytes.is_empty():
		file.store_buffer(bytes)
		bytes = simulation.read_stream(1000)
	bytes.resize(1000)
	bytes.fill(255)
	equal(simulation.obey(bytes), ERR_INVALID_PARAMETER, "garbled commands")
	printed("garbled")
