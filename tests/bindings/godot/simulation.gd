@tool
extends "checks.gd"
# The classes of the extension: the same world as C's, and Godot's errors for a script's mistakes.


func run() -> void:
	runs_as_the_command_line_does()
	definitions_are_listed()
	values_come_back()
	orders_and_tasks_are_followed()
	every_system_is_reached()
	mistakes_are_errors()
	the_distance_function_may_misbehave()
	nothing_leaks()
	await frames(0)


func library_of(file: String) -> BeckonLibrary:
	var library := BeckonLibrary.new()
	library.add_bytes(file, prepared(file))
	library.link()
	return library


func open(file: String, options: Dictionary = {scene = ""}) -> BeckonSimulation:
	var simulation := BeckonSimulation.new()
	equal(simulation.create(library_of(file), options), OK, "create")
	return simulation


func hash_of(simulation: BeckonSimulation) -> String:
	return String.num_uint64(simulation.state_hash(), 16).lpad(16, "0")


func runs_as_the_command_line_does() -> void:
	var hashes := prepared("colony.hashes").get_string_from_utf8().split("\n")
	var fresh := open("colony.beckon")
	var half_a_day := 720 * fresh.info().ticks_per_minute
	fresh.step(half_a_day)
	equal(hash_of(fresh), hashes[0], "the hash after half a day")
	equal(fresh.save() == prepared("colony.save"), true, "the save")
	var loaded := open("colony.beckon", {})
	equal(loaded.load(prepared("colony.save")), OK, "load")
	loaded.step(half_a_day)
	equal(hash_of(loaded), hashes[1], "the hash after the save")


func definitions_are_listed() -> void:
	var library := library_of("yard.beckon")
	equal(library.definitions("object").map(func(each: BeckonDefinition) -> String: return each.name), ["Bell", "Hammock"], "objects")
	equal(library.parts("hammock", Beckon.PART_ACCESS)[0].point, Vector3(-1, 0, 0), "an access point")
	equal(library.parts("bell", Beckon.PART_TEXT)[0].value, "Glöckchen", "a text")
	equal(library.text("bell", "name"), "Bell", "a name")
	equal(library.asset_bytes("bell", "icon").get_string_from_utf8().left(4), "<svg", "an asset")


func values_come_back() -> void:
	var world := open("yard.beckon")
	var ann := world.find("ann")
	world.object_set(ann, "energy", 12)
	world.object_set(ann, &"motto", "Früh ins Bett 🛏")
	world.set_attribute("raining", true)
	equal(world.object_get(ann, "energy"), 12.0, "a number")
	equal(world.object_get(ann, "motto"), "Früh ins Bett 🛏", "a text")
	equal(world.get_attribute("raining"), true, "a flag")
	equal(world.objects_move([ann], [Vector3(2, 3, 0)], [Vector3(1, 0, 0)]), OK, "a move")
	equal(world.objects_positions([ann]), PackedVector3Array([Vector3(2, 3, 0)]), "positions")
	equal(world.objects_facings([ann]), PackedVector3Array([Vector3(1, 0, 0)]), "facings")
	equal(world.objects_get([ann], world.resolve("energy")), PackedFloat64Array([12]), "needs")
	equal(world.tiles()[1 * world.info().map_width + 3], Beckon.TILE_WALL as int, "a tile")
	equal(world.find("nobody"), 0, "nobody")
	var untyped: Variant = world
	equal(untyped.object_info(ann).name, "ann", "a call that is not checked in advance")

	var lab := open("lab.beckon", {scene = "booth"})
	equal(lab.object_set(lab.find("ann"), "friend", lab.find("bob")), OK, "an id as a value")
	equal(lab.object_get(lab.find("ann"), "friend"), lab.find("bob"), "an id")


func orders_and_tasks_are_followed() -> void:
	var world := open("yard.beckon", {scene = "", host_tasks = Beckon.TASK_ACT})
	var ann := world.find("ann")
	var bell := world.find("bell")
	world.want_events(Beckon.EVENT_CREATED, false)
	equal(world.agent_menu(ann, bell)[1].why, "condition", "a menu")
	var order := world.agent_order(ann, {object = bell, interaction = "ring"})
	world.step(150)
	var claimed := world.next_event()
	var task := world.next_task()
	equal(world.task_parameter(task.token, "times"), 3.0, "a parameter")
	equal(world.object_claimants(bell)[0].state, Beckon.CLAIM_USING, "a claim")
	equal(world.task_finish(task.token, Beckon.SUCCEEDED, 42), OK, "finishing")
	world.step()
	equal(world.object_get(bell, "echoes"), 42.0, "the action's result")
	equal(world.next_task() == null, true, "no more tasks")
	world = null
	equal([claimed.kind, claimed.interaction, claimed.order], [Beckon.EVENT_CLAIMED, "ring", order], "an event outlasts its world")


func every_system_is_reached() -> void:
	var world := open("mill.beckon", {})
	world.set_floor(0, 3, 5)
	world.set_tiles(0, 0, 2, 3, 1, [Beckon.TILE_WALL, Beckon.TILE_FLOOR, Beckon.TILE_WALL])
	var miller := world.object_create({definition = "miller"})
	var door := world.object_create({definition = "door", position = Vector3(1, 2, 0)})
	var stone := world.object_create({definition = "stone", position = Vector3(1, 4, 0)})
	equal([world.floors()[0].height, world.tiles()[6]], [5, Beckon.TILE_WALL], "a floor")
	equal(world.object_passages(door)[0].to, Vector3(1, 3, 0), "a passage")
	world.object_apply(miller, "dusty")
	equal(world.object_info(miller).speed, 5.0, "an effect")
	world.object_lift(miller, "dusty")
	world.send({"signal": "whistle"})
	world.agent_set_works(miller, "grind", 5)
	var job := world.job_post({reason = "grind"})
	world.step(3)
	equal(world.job_info(job).worker, miller, "a job")
	world.step(100)
	equal(world.jobs().size(), 0, "is done")
	equal(world.object_get(miller, "whistles"), 1.0, "a signal")
	world.agent_pick_up(miller, stone)
	equal(world.object_info(stone).holder, miller, "carrying")
	equal(world.agent_set_down(miller), OK, "setting down")


func mistakes_are_errors() -> void:
	equal(BeckonSimulation.new().step(), ERR_UNCONFIGURED, "no world")
	printed("call create() first")
	equal(BeckonSimulation.new().create(null), ERR_INVALID_PARAMETER, "no library")
	printed("takes a BeckonLibrary")
	equal(BeckonLibrary.new().add_bytes("cut", prepared("yard.beckon").slice(0, 5000)), ERR_PARSE_ERROR, "a damaged package")
	printed("cut")
	equal(BeckonEvent.new().interaction, "", "a record that a script made")
	var world := open("yard.beckon")
	var ann := world.find("ann")
	var before := world.state_hash()
	equal(world.call("reload", RefCounted.new()), ERR_INVALID_PARAMETER, "another class")
	printed("takes a BeckonLibrary")
	equal(world.object_set(ann, "motto", 5), ERR_INVALID_DATA, "a wrong type")
	printed("not number")
	equal(world.object_set(ann, "motto", [1]), ERR_INVALID_PARAMETER, "no value")
	printed("'value' takes")
	equal(world.agent_order(ann, {raeson = "rest"}), 0, "a mistyped key")
	printed("raeson")
	equal(world.agent_order(ann, {reason = "rest", count = -1}), 0, "a negative count")
	printed("'count' takes")
	equal(world.step(-1), ERR_INVALID_PARAMETER, "a step back")
	printed("'ticks' takes")
	equal(world.load([1, 2, 3]), ERR_FILE_CORRUPT, "a damaged save")
	printed("not a saved world")
	equal(world.objects_move([ann], []), ERR_INVALID_PARAMETER, "too few positions")
	printed("a position for each")
	equal(world.state_hash(), before, "nothing has changed")
	world.object_destroy(ann)
	equal(world.object_info(ann) == null, true, "a stale id")
	printed("gone")
	equal(world.objects_positions([ann])[0].is_finite(), false, "a stale id among many")
	printed("gone")


func the_distance_function_may_misbehave() -> void:
	var held := {answer = PackedFloat64Array([25])}
	var measure := func(_agent: int, _origin: Vector3, _points: PackedVector3Array, _cutoff: float) -> Variant:
		if held.has("drop"):
			held.erase("world")
		return held.answer
	held.world = open("yard.beckon", {scene = "", distance = measure})
	var ann: int = held.world.find("ann")
	var hammock: int = held.world.find("hammock")
	equal(held.world.agent_menu(ann, hammock)[0].distance, 25.0, "the game's distance")
	held.answer = "far"
	equal(held.world.agent_menu(ann, hammock)[0].why, "unreachable", "a wrong answer")
	printed("must return")
	held.answer = [30]
	held.drop = true
	var weak: WeakRef = weakref(held.world)
	equal(Callable(held.world, "agent_menu").call(ann, hammock)[0].distance, 30.0, "a world that is dropped in its own call")
	equal(weak.get_ref(), null, "is freed after it")


func nothing_leaks() -> void:
	var world := open("yard.beckon")
	var ann := world.find("ann")
	var used := 0
	for i in 2000:
		used = OS.get_static_memory_usage() if i == 1000 else used
		world.object_set(ann, "motto", "text %d" % (i % 10))
		world.object_get(ann, "motto")
		world.object_info(ann)
		world.agent_explain(ann, {reason = "rest"})
		world.objects_positions(world.objects())
		world.save()
	equal(OS.get_static_memory_usage() - used < 1000, true, "memory")
