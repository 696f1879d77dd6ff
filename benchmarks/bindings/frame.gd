extends SceneTree
# The frame of frame.c, through the Godot add-on. Takes the package and the save; prints microseconds a frame: first by
# BeckonSimulation, then with a node for each agent.

const ROUNDS := 150
const FRAMES := 50


func _initialize() -> void:
	var package := BeckonPackage.new()
	package.bytes = FileAccess.get_file_as_bytes(OS.get_cmdline_user_args()[0])
	var save := FileAccess.get_file_as_bytes(OS.get_cmdline_user_args()[1])
	var world := BeckonWorld.new()
	world.packages = [package]
	await process_frame
	root.add_child(world)
	var simulation := world.simulation
	simulation.load(save)
	var agents := PackedInt64Array()
	for id in simulation.objects():
		if simulation.object_info(id).is_agent:
			agents.append(id)
	var plain := best_of(func() -> void:
		simulation.step()
		while simulation.next_event():
			pass
		simulation.objects_positions(agents))

	simulation.load(save)
	for id in agents:
		var body := Node2D.new()
		var agent := BeckonAgent.new()
		agent.id = id
		body.add_child(agent)
		world.add_child(body)
	var seconds := 1.0 / simulation.info().ticks_per_minute
	print("%.1f %.1f" % [plain, best_of(world._physics_process.bind(seconds))])
	quit()


func best_of(frame: Callable) -> float:
	var best := INF
	for each in ROUNDS:
		var start := Time.get_ticks_usec()
		for i in FRAMES:
			frame.call()
		best = minf(best, float(Time.get_ticks_usec() - start) / FRAMES)
	return best
