@tool
class_name BeckonWorld
extends BeckonNode
## Runs Beckon's packages in game time, for a 2D or a 3D scene.
##
## Give it its [member packages], then put a [BeckonObject] or a [BeckonAgent] under each [Node2D] or [Node3D] that takes
## part. The rest of the API is [member simulation]. Beckon's x, y and z are Godot's x, y and a height in 2D, and x, z and
## y in 3D.

## The world has moved on to packages that were shipped again, or that an attached editor has changed.
signal reloaded

const GROUP := &"beckon_worlds"
const _SECONDS_BETWEEN_LOOKS := 0.5
const _MOST_FRAMES_BEHIND := 8.0

## Each after those that it requires. While the game runs from the editor, one that is shipped again is reloaded.
@export var packages: Array[BeckonPackage] = []:
	set(value):
		for package in packages:
			if package and package.changed.is_connected(_on_package_changed):
				package.changed.disconnect(_on_package_changed)
		packages = value
		for package in packages:
			if package and not package.changed.is_connected(_on_package_changed):
				package.changed.connect(_on_package_changed)
		_on_package_changed()
## The package's scene to start from. With none, the world holds only what this Godot scene puts in it.
@export var scene: String = ""
## 0 is the scene's, else 1.
@export var random_seed: int = 0
## The speed of the game. 0 pauses it.
@export_range(0.0, 60.0, 0.1, "or_greater") var minutes_per_second: float = 1.0
## About how long a frame works on the world; 0 is no limit. A tick that takes longer goes on in the next frame, unless a
## script changes the world first. A world that cannot keep up runs slower.
@export_range(0.0, 16.0, 0.5, "or_greater", "suffix:ms") var milliseconds_per_frame: float = 5.0

@export_group("Space")
## The length of Beckon's unit in 2D.
@export_range(1.0, 256.0, 1.0, "or_greater", "suffix:px") var pixels_per_unit: float = 32.0
## The length of Beckon's unit in 3D.
@export_range(0.01, 10.0, 0.01, "or_greater", "suffix:m") var meters_per_unit: float = 1.0
## Agents walk, and measure their walks, by the [NavigationAgent2D] or [NavigationAgent3D] beside them. Otherwise they
## walk on the map of the package's [member scene], or straight.
@export var use_navigation: bool = false

@export_group("Game")
## For each definition, the scene to make when a package's scene or a graph creates one. It holds a [BeckonObject] or a
## [BeckonAgent] right under its root.
@export var spawns: Dictionary[String, PackedScene] = {}
## Where those go. By default, under this node.
@export var spawn_parent: Node
## The game does the packages' actions: see [signal BeckonNode.action_announced]. Otherwise each just takes its time.
@export var do_actions: bool = false
## Also emit [signal BeckonNode.stocked], [signal BeckonNode.held] and [signal BeckonNode.attribute_set].
@export var report_changes: bool = false

@export_group("Debugging")
## Lets Beckon's editor attach to the running game, and keeps the last minutes for [method save_recording]. A release
## build does neither. Set it before the world starts.
@export var debug: bool = false
## Makes [member debug] count in a release build too.
@export var debug_in_release: bool = false

## The linked [member packages]; null if they have errors.
var library: BeckonLibrary:
	get:
		if _is_outdated:
			_link()
		return library
## The whole API, by ids; null if the [member packages] have errors.
var simulation: BeckonSimulation:
	get:
		if not simulation and not _has_failed and not Engine.is_editor_hint():
			simulation = _create()
		return simulation
## Since midnight of day 0.
var minutes: float:
	get:
		return simulation.info().minutes if simulation else 0.0

var _members: Dictionary[int, BeckonObject] = {}
var _busy: Dictionary[int, BeckonObject] = {}  # those that walk or play for a task, or wait for a map
var _leaving: Dictionary[int, bool] = {}
var _due: Dictionary[int, float] = {}  # the minute at which each task that only takes time is over
var _running: BeckonLibrary
var _is_outdated := true
var _has_failed := false
var _owed_ticks := 0.0
var _unwalked := 0.0  # minutes
var _next_look := 0.0


func _enter_tree() -> void:
	add_to_group(GROUP)
	get_tree().physics_frame.connect(_serve_editor)  # which also comes while the tree is paused


func _exit_tree() -> void:
	get_tree().physics_frame.disconnect(_serve_editor)


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	_follow_packages(delta)
	if not simulation:
		return
	var state := simulation.info()
	if not state:
		return
	if simulation.is_paused():
		if _report():
			_show()
		return
	var passing := delta * minutes_per_second
	var deadline := Time.get_ticks_usec() + 1000.0 * milliseconds_per_frame if milliseconds_per_frame > 0.0 else INF
	_unwalked = minf(_unwalked + passing, _MOST_FRAMES_BEHIND * passing)
	var has_reported := not state.is_mid_tick  # a report would finish the tick at once
	if not has_reported or _report():
		var ticks := passing * state.ticks_per_minute
		_owed_ticks = minf(_owed_ticks + ticks, 1.0 + _MOST_FRAMES_BEHIND * ticks)
	while _owed_ticks >= 1.0:
		if simulation.step_part():
			_owed_ticks -= 1.0
			_dispatch()
			if not has_reported:
				has_reported = true
				_report()
		elif not simulation.info():
			return  # the world has stopped
		if Time.get_ticks_usec() >= deadline or simulation.is_paused():
			break
	if has_reported:
		_show()


func _validate_property(property: Dictionary) -> void:
	if property.name == "scene" and Engine.is_editor_hint() and library:
		_suggest(property, library, ["scene"])


func _get_configuration_warnings() -> PackedStringArray:
	if packages.is_empty():
		return ["Add a .beckon file to Packages."]
	return [] if library else ["The packages have errors: see the Output panel."]


## The node that stands for an object's id, or null.
func node_of(id: int) -> BeckonObject:
	return _members.get(id)


## Saves the world, at any moment.
func save_state() -> PackedByteArray:
	return simulation.save() if simulation else PackedByteArray()


## Loads a save, and makes the scene match it. A node finds its object again by [member BeckonObject.placed_name]. One
## whose object is not in the save is freed, and an object without a node is spawned.
func load_state(bytes: PackedByteArray) -> Error:
	var result := simulation.load(bytes) if simulation else ERR_UNCONFIGURED
	if result == OK:
		_match()
	return result


## Writes the last minutes of play as a [code].beckon-run[/code] file, for a bug report. It needs [member debug].
func save_recording(path: String) -> Error:
	var bytes := simulation.save_recording() if simulation else PackedByteArray()
	if bytes.is_empty():
		return ERR_UNCONFIGURED
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.flush()
	return file.get_error()


## A definition's image asset, as a texture; null if it has none by that id. [param scale] enlarges an SVG.
func texture_of(definition: String, asset: String = "icon", scale: float = 1.0) -> Texture2D:
	for part in library.parts(definition, Beckon.PART_ASSET) if library else []:
		if part.id != asset:
			continue
		var found := library.asset(definition, asset)
		if found.file.is_empty():
			return load(found.uri)
		var bytes := library.asset_bytes(definition, asset)
		var image := Image.new()
		var type := found.file.get_extension().to_lower().replace("jpeg", "jpg")
		var result: Error = ERR_FILE_UNRECOGNIZED
		if type == "svg":
			result = image.load_svg_from_buffer(bytes, scale)
		elif image.has_method("load_%s_from_buffer" % type):
			result = image.call("load_%s_from_buffer" % type, bytes)
		return ImageTexture.create_from_image(image) if result == OK else null
	return null


## Beckon's position for a global one in 2D.
func from_2d(point: Vector2, height: float = 0.0) -> Vector3:
	return Vector3(point.x / pixels_per_unit, point.y / pixels_per_unit, height)


## The global position in 2D for one of Beckon's.
func to_2d(point: Vector3) -> Vector2:
	return Vector2(point.x, point.y) * pixels_per_unit


## Beckon's position for a global one in 3D.
func from_3d(point: Vector3) -> Vector3:
	return Vector3(point.x, point.z, point.y) / meters_per_unit


## The global position in 3D for one of Beckon's.
func to_3d(point: Vector3) -> Vector3:
	return Vector3(point.x, point.z, point.y) * meters_per_unit


func _on_package_changed() -> void:
	_is_outdated = true
	_has_failed = false
	if Engine.is_editor_hint():
		notify_property_list_changed()
		update_configuration_warnings()


func _link() -> void:
	_is_outdated = false
	var linked := BeckonLibrary.new()
	library = null
	for package in packages:
		if not package or linked.add_bytes(package.resource_path, package.bytes) != OK:
			return
	if not packages.is_empty() and linked.link() == OK:
		library = linked


func _create() -> BeckonSimulation:
	_has_failed = true
	if not library:
		push_error("%s has no packages, or they have errors." % name)
		return null
	var options := {seed = random_seed, host_tasks = Beckon.TASK_ANIMATE, scene = scene}
	if scene.is_empty():
		options.erase("scene")
	if do_actions:
		options.host_tasks |= Beckon.TASK_ACT
	if use_navigation:
		options.host_tasks |= Beckon.TASK_WALK
		options.distance = _measure
	var made := BeckonSimulation.new()
	if made.create(library, options) != OK:
		return null
	for kind: Beckon.EventKind in [Beckon.EVENT_STOCKED, Beckon.EVENT_HELD, Beckon.EVENT_ATTRIBUTE_SET]:
		made.want_events(kind, report_changes)
	if debug and (OS.is_debug_build() or debug_in_release):
		made.start_recorder()
		made.listen({name = str(ProjectSettings.get_setting("application/config/name"))})
	_has_failed = false
	_running = library
	return made


func _serve_editor() -> void:
	if _running and simulation.serve_editor():
		library = simulation.open_library()
		_running = library
		_match()
		reloaded.emit()


# A package with errors leaves the world as it was.
func _follow_packages(delta: float) -> void:
	_next_look -= delta
	if _next_look <= 0.0 and OS.has_feature("editor"):
		_next_look = _SECONDS_BETWEEN_LOOKS
		for package in packages:
			if package:
				package.refresh()
	if not simulation or library == _running:
		return
	if library and simulation.reload(library) == OK:
		_running = library
		_match()
		reloaded.emit()
	library = _running


func _measure(agent: int, origin: Vector3, points: PackedVector3Array, _cutoff: float) -> PackedFloat64Array:
	var walker := node_of(agent) as BeckonAgent
	var distances := PackedFloat64Array()
	for point in points:
		distances.append(walker._measure(origin, point) if walker else origin.distance_to(point))
	return distances


# Tells the world what the game has done. False holds the world back.
func _report() -> bool:
	for id: int in _leaving:
		if simulation.object_exists(id):
			simulation.object_destroy(id)
	_leaving.clear()
	_dispatch()
	for id in simulation._moved_bodies():
		_members[id]._report()
	var is_ready := true
	for id: int in _busy.keys():
		var member: BeckonObject = _busy.get(id)
		if member:
			is_ready = member._advance(_unwalked) and is_ready
			if not member._is_busy():
				_busy.erase(id)
	_unwalked = 0.0
	return is_ready


func _dispatch() -> void:
	var event := simulation.next_event()
	while event:
		_tell(event)
		event = simulation.next_event()
	var task := simulation.next_task()
	while task:
		_hand_out(task)
		task = simulation.next_task()
	if not _due.is_empty():
		_finish_due_tasks()


func _tell(event: BeckonEvent) -> void:
	var kind := event.kind
	var word := Beckon.event_name(kind)
	if kind == Beckon.EVENT_CREATED:
		_spawn(event.object)
	elif kind == Beckon.EVENT_ERROR:
		push_warning("Beckon: " + event.text)
	if not has_signal(word):
		return
	emit_signal(word, event)
	for id: int in [event.agent] if event.agent == event.object else [event.agent, event.object]:
		if _members.has(id):
			_members[id].emit_signal(word, event)
	if kind == Beckon.EVENT_DESTROYED and _members.has(event.object):
		_members[event.object]._discard()


func _hand_out(task: BeckonTask) -> void:
	var member := node_of(task.agent)
	if task.kind == Beckon.TASK_ACT:
		action_announced.emit(task)
		if member:
			member.action_announced.emit(task)
	elif task.phase == Beckon.PHASE_CANCELLED:
		_due.erase(task.token)
		if member:
			member._cancel(task)
	elif not member or not member._begin(task):
		_finish_after(task)


# Where no node shows a task, it takes the time that Beckon's own stand-in would.
func _finish_after(task: BeckonTask) -> void:
	var length := task.minutes
	if task.kind == Beckon.TASK_WALK and simulation.object_exists(task.agent):
		var walker := simulation.object_info(task.agent)
		length = walker.position.distance_to(task.point) / walker.speed
	_due[task.token] = minutes + length - 1e-9


func _finish_due_tasks() -> void:
	var now := minutes
	for token: int in _due.keys():
		if _due[token] <= now:
			_due.erase(token)
			simulation.task_finish(token)


func _fraction() -> float:
	return minf(_owed_ticks, 1.0)


func _show() -> void:
	for id in simulation._show_bodies(_fraction(), pixels_per_unit, meters_per_unit):
		if _members.has(id):
			_members[id]._refresh()


func _remove(id: int) -> void:
	_members.erase(id)
	_busy.erase(id)
	simulation._remove_body(id)


func _spawn(id: int) -> void:
	if _members.has(id) or not simulation.object_exists(id):
		return
	var definition := simulation.object_info(id).definition
	if not spawns.has(definition):
		return
	var body := spawns[definition].instantiate()
	for child in body.get_children():
		if child is BeckonObject:
			child.world = self
			child.id = id
			(spawn_parent if spawn_parent else self).add_child(body)
			return
	push_error("The scene for '%s' needs a BeckonObject or BeckonAgent right under its root." % definition)
	body.free()


func _match() -> void:
	var former := _members.values()
	for id: int in _members.keys():
		_remove(id)
	_leaving.clear()
	_due.clear()
	for member: BeckonObject in former:
		member._find_again()
	for id in simulation.objects():
		_spawn(id)
