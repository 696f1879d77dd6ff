@tool
extends "checks.gd"
# The add-on's nodes, in 2D and in 3D.

var _stage: Node
var _story: Array[String] = []


func run() -> void:
	every_event_has_a_signal()
	for use_navigation: bool in [false, true]:
		await an_agent_uses_an_object_in_3d(use_navigation)
	await the_scene_follows_the_world()
	await bodies_turn_and_climb()
	await a_long_tick_spans_frames()
	await a_package_that_is_shipped_again_is_reloaded()


func new_world(settings: Dictionary = {}) -> BeckonWorld:
	if _stage:
		_stage.free()
	_stage = Node.new()
	add_child(_stage)
	var world := BeckonWorld.new()
	var package := BeckonPackage.new()
	package.bytes = prepared("yard.beckon")
	world.packages = [package]
	for key: String in settings:
		world.set(key, settings[key])
	_stage.add_child(world)
	return world


func place(body: Node, member: BeckonObject, definition: String, at: Variant, siblings: Array[Node] = []) -> BeckonObject:
	member.definition = definition
	body.position = at
	for child: Node in siblings + [member]:
		body.add_child(child)
	_stage.add_child(body)
	return member


func every_event_has_a_signal() -> void:
	var world := new_world()
	for constant in ClassDB.class_get_enum_constants("Beckon", "EventKind"):
		var word := Beckon.event_name(ClassDB.class_get_integer_constant("Beckon", constant) as Beckon.EventKind)
		equal(world.has_signal(word), true, "the signal " + word)


# A U of floor, so that the way from one tip to the other leads round the bottom.
func add_floor() -> void:
	var region := NavigationRegion3D.new()
	var mesh := NavigationMesh.new()
	for z: float in [0, 8, 10]:
		for x: float in [0, 2, 8, 10]:
			mesh.vertices += PackedVector3Array([Vector3(x, 0, z)])
	for first: int in [0, 2, 4, 5, 6]:
		mesh.add_polygon([first, first + 1, first + 5, first + 4])
	region.navigation_mesh = mesh
	_stage.add_child(region)


func an_agent_uses_an_object_in_3d(use_navigation: bool) -> void:
	var world := new_world({use_navigation = use_navigation, do_actions = true})
	add_floor()
	var player := AnimationPlayer.new()
	var animations := AnimationLibrary.new()
	for animation: String in ["idle", "walk", "pull_rope"]:
		animations.add_animation(animation, Animation.new())
	player.add_animation_library("", animations)
	var bell := place(Node3D.new(), BeckonObject.new(), "bell", Vector3(9, 0, 4))
	var island := place(Node3D.new(), BeckonObject.new(), "bell", Vector3(30, 0, 0))
	var ann: BeckonAgent = place(Node3D.new(), BeckonAgent.new(), "person", Vector3(1, 0, 1), [player, NavigationAgent3D.new()])
	_story = []
	player.animation_started.connect(func(animation: StringName) -> void: _story.append(str(animation)))
	bell.finished.connect(func(event: BeckonEvent) -> void: _story.append(event.interaction))
	ann.action_announced.connect(func(task: BeckonTask) -> void: world.simulation.task_finish(task.token, Beckon.SUCCEEDED, 7))
	bell.get_parent().position.z = 0.0
	await frames(2)
	ann.order_use(bell, "ring")
	var deepest := 0.0
	while not "ring" in _story and world.minutes < 1000.0:
		await frames(1)
		deepest = maxf(deepest, ann.get_parent().position.z)
	equal(_story.slice(0, 3), ["idle", "walk", "pull_rope"] as Array[String], "the animations")
	equal(ann.get_parent().position.is_equal_approx(Vector3(9, 0, 1)), true, "in front of the bell")
	equal(deepest > 6.0, use_navigation, "the way round")
	equal(bell.get_value("echoes"), 7.0, "the action's result")
	equal(ann.menu(island)[0].why, "unreachable" if use_navigation else "", "the island")


func the_scene_follows_the_world() -> void:
	var body := Node2D.new()
	body.add_child(BeckonAgent.new())
	body.get_child(0).owner = body
	var person := PackedScene.new()
	person.pack(body)
	body.free()
	var world := new_world({scene = "noon", spawns = {"person": person} as Dictionary[String, PackedScene]})
	var bell := BeckonObject.new()
	bell.placed_name = "bell"
	place(Node2D.new(), bell, "bell", Vector2.ZERO)
	await frames(2)
	var ann := world.simulation.find("ann")
	equal(bell.get_parent().position, Vector2(5, 3) * 32, "a node for a placement")
	equal(world.node_of(ann).get_parent().position, Vector2(32, 32), "a spawned node")

	var bell_id := bell.id
	bell.get_parent().reparent(world)
	var save := world.save_state()
	var late := place(Node2D.new(), BeckonObject.new(), "hammock", Vector2(64, 160))
	world.node_of(ann).get_parent().queue_free()
	await frames(3)
	equal(bell.id == bell_id and world.simulation.object_exists(bell_id), true, "a node that is moved in the tree")
	equal(world.simulation.object_exists(ann), false, "a node that is freed")
	equal(world.load_state(save), OK, "load")
	await frames(2)
	equal(is_instance_valid(late), false, "a node that the save lacks")
	equal(world.node_of(ann) is BeckonAgent, true, "an object that it has")
	world.simulation.object_destroy(bell_id)
	await frames(3)
	equal(is_instance_valid(bell), false, "an object that is destroyed")
	equal(place(Node2D.new(), BeckonObject.new(), "piano", Vector2.ZERO).id, 0, "an unknown definition")
	printed("piano")


func bodies_turn_and_climb() -> void:
	var world := new_world({meters_per_unit = 2.0})
	var flat := place(Node2D.new(), BeckonObject.new(), "bell", Vector2.ZERO)
	var gone := place(Node2D.new(), BeckonObject.new(), "bell", Vector2(320, 0))
	var solid := place(Node3D.new(), BeckonObject.new(), "bell", Vector3(8, 0, 0))
	gone.get_parent().free()
	world.simulation.objects_move([flat.id, solid.id], [Vector3(1, 2, 3), Vector3(4, 5, 6)], [Vector3.RIGHT, Vector3.RIGHT])
	await frames(2)
	equal([flat.get_parent().position, flat.height, flat.facing], [Vector2(32, 64), 3.0, Vector3.RIGHT], "moved in 2D")
	equal(flat.get_parent().transform.y.is_equal_approx(Vector2.RIGHT), true, "turned in 2D")
	equal(solid.get_parent().position, Vector3(8, 12, 10), "moved in 3D")
	equal(solid.get_parent().basis.z.is_equal_approx(Vector3.RIGHT), true, "turned in 3D")
	flat.get_parent().rotation = 0.0
	solid.get_parent().position.x = 20.0
	await frames(2)
	equal([flat.info().position, flat.info().facing], [Vector3(1, 2, 3), Vector3(0, 1, 0)], "turned by the game")
	equal(solid.info().position, Vector3(10, 5, 6), "moved by the game")

	var stray := Node2D.new()
	world.simulation._set_body(flat.id, stray, true, false)
	stray.free()
	world.simulation.objects_move([flat.id], [Vector3.ZERO])
	await frames(2)
	equal(flat.info().position, Vector3.ZERO, "a body that is freed behind its back")


func a_long_tick_spans_frames() -> void:
	var world := new_world({milliseconds_per_frame = 0.001, minutes_per_second = 10.0})
	var bell := place(Node2D.new(), BeckonObject.new(), "bell", Vector2.ZERO)
	for i in 8000:
		world.simulation.object_create({definition = "person", position = Vector3(9, 9, 0)})
	while not world.simulation.info().is_mid_tick and world.minutes < 1000.0:
		await frames(1)
	bell.get_parent().position.x = 128.0
	await frames(1)
	equal([world.simulation.info().is_mid_tick, world.simulation.info().tick], [true, 0], "a move waits for the tick")
	while world.simulation.info().tick == 0:
		await frames(1)
	equal(bell.info().position.x, 4.0, "and is then reported")


func ship(bytes: PackedByteArray) -> void:
	FileAccess.open("res://shipped.beckon", FileAccess.WRITE).store_buffer(bytes)
	await frames(40)


func a_package_that_is_shipped_again_is_reloaded() -> void:
	var world := new_world({packages = [load("res://shipped.beckon")] as Array[BeckonPackage]})
	var ann := place(Node2D.new(), BeckonAgent.new(), "person", Vector2.ZERO)
	ann.set_value("motto", "Onward")
	_story = []
	world.reloaded.connect(func() -> void: _story.append("reloaded"))
	await ship(prepared("yard.beckon").slice(0, 5000))
	printed("shipped.beckon")
	equal(world.library.definition_name("object", "bell"), "Bell", "a damaged package changes nothing")
	await ship(prepared("yard-renamed.beckon"))
	equal(_story, ["reloaded"] as Array[String], "the signal")
	equal(world.library.definition_name("object", "bell"), "Gong", "the new package")
	equal(ann.get_value("motto"), "Onward", "the world goes on")
	await ship(prepared("yard.beckon"))
