@tool
extends "checks.gd"
# Plays the demo with the pointer and the keys. With a second argument, saves a picture there.

var _uses := 0


func run() -> void:
	RenderingServer.render_loop_enabled = false
	var game: Node2D = load("res://main.tscn").instantiate()
	add_child(game)
	var world: BeckonWorld = game.world
	world.finished.connect(func(_event: BeckonEvent) -> void: _uses += 1)
	var bo: BeckonAgent = game.get_node("Things/Bo/Beckon")
	var sink: BeckonObject = game.get_node("Things/Sink/Beckon")
	equal(world.simulation.listener() != null, OS.is_debug_build(), "only a debug build listens")
	await frames(5)
	await click(bo)
	equal(game.chosen, bo, "a click chooses")
	await click(sink)
	await press(KEY_DOWN)
	await press(KEY_ENTER)
	await press(KEY_2)
	while bo.progress().name != "scrub" and world.minutes < 600.0:
		await frames(1)
	equal(bo.info().engaged_with, sink.id, "an order is walked to")
	equal(bo.get_parent().get_node("AnimationPlayer").current_animation, &"scrub", "and animated")
	await press(KEY_F5)
	var saved_at := world.minutes
	await press(KEY_3)
	await frames(3000)
	equal(_uses > 15, true, "the colonists keep busy")
	if OS.get_cmdline_user_args().size() > 1:
		await click(game.get_node("Things/Table/Beckon"))
		RenderingServer.render_loop_enabled = true
		await frames(5)
		get_viewport().get_texture().get_image().save_png(OS.get_cmdline_user_args()[1])
		await press(KEY_ESCAPE)
	await press(KEY_SPACE)
	await press(KEY_F9)
	equal(absf(world.minutes - saved_at) < 0.5, true, "the save is loaded")
	equal(bo.get_parent().position, sink.get_parent().position + Vector2(0, 48), "with everyone where they were")


func send(event: InputEvent) -> void:
	for is_down: bool in [true, false]:
		event.pressed = is_down
		get_viewport().push_input(event.duplicate(), true)
		await frames(1)


func click(member: BeckonObject) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = member.get_parent().global_position
	await send(event)


func press(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	await send(event)
