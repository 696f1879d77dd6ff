@tool
class_name BeckonAgent
extends BeckonObject
## Makes its parent, a [Node2D] or a [Node3D], an agent of a [BeckonWorld]: it decides, walks and uses objects.
##
## Its [member BeckonObject.animator] plays what an [code]animate[/code] node names. At other times it plays
## [member walk_animation], or the one that is named like the interaction, or [member idle_animation].

const _MOST_CORNERS_IN_A_FRAME := 16
const _MILLISECONDS_TO_WAIT_FOR_A_MAP := 5000

## A [NavigationAgent2D] or [NavigationAgent3D], for [member BeckonWorld.use_navigation]. By default, the first beside this
## node. Without one it walks straight.
@export var navigator: Node
## How far off the navigation mesh a point may be, in Beckon's units, and still be reached.
@export var reach: float = 0.75
## Rotate a [Node2D] parent too. Otherwise read [member BeckonObject.facing] to choose a sprite.
@export var rotate_in_2d: bool = false:
	set(value):
		rotate_in_2d = value
		_describe_body()
@export var idle_animation: String = "idle"
@export var walk_animation: String = "walk"

var _walk: BeckonTask
var _follows_path := false
var _speed := 0.0
var _pose := ""
var _waits_for_map := true
var _gives_up_at := 0


func _init() -> void:
	applied.connect(_read_speed.unbind(1))
	lifted.connect(_read_speed.unbind(1))


func _ready() -> void:
	for sibling: Node in [] if Engine.is_editor_hint() else get_parent().get_children():
		if not navigator and (sibling is NavigationAgent2D or sibling is NavigationAgent3D):
			navigator = sibling
	super()


## Orders it to serve a reason at the best object. Returns the order's id, which its events carry; 0 on an error.
## [param more] takes the other keys of [method BeckonSimulation.agent_order].
func order_reason(reason: String, more: Dictionary = {}) -> int:
	return world.simulation.agent_order(id, more.merged({reason = reason})) if _has_object() else 0


## Orders it to use one interaction of one object; otherwise as [method order_reason].
func order_use(target: BeckonObject, interaction: String, more: Dictionary = {}) -> int:
	var request := more.merged({object = target.id, interaction = interaction})
	return world.simulation.agent_order(id, request) if _has_object() else 0


## Ends one order, whether it waits or runs.
func cancel_order(order: int) -> Error:
	return world.simulation.agent_cancel_order(id, order) if _has_object() else ERR_DOES_NOT_EXIST


## An object's interactions for this agent, each with the cause if it is ruled out.
func menu(target: BeckonObject) -> Array[BeckonOption]:
	return world.simulation.agent_menu(id, target.id) if _has_object() else ([] as Array[BeckonOption])


## How far along its current step is.
func progress() -> BeckonStep:
	return world.simulation.agent_progress(id) if _has_object() else null


func _kind() -> String:
	return "agent"


func _turns_body() -> bool:
	return rotate_in_2d or _body_3d != null


func _adopt() -> void:
	_walk = null
	super()


func _read_speed() -> void:
	if world.simulation.object_exists(id):
		_speed = world.simulation.object_info(id).speed


func _to_godot(point: Vector3) -> Variant:
	if _body_2d:
		return world.to_2d(point)
	return world.to_3d(point)


func _from_godot(point: Variant) -> Vector3:
	return world.from_2d(point, height) if _body_2d else world.from_3d(point)


func _server() -> Object:
	if _body_2d:
		return NavigationServer2D
	return NavigationServer3D


func _measure(origin: Vector3, point: Vector3) -> float:
	if not navigator:
		return origin.distance_to(point)
	var corners: Variant = _server().map_get_path(
		navigator.get_navigation_map(), _to_godot(origin), _to_godot(point), true, navigator.navigation_layers
	)
	var length := 0.0
	var at := origin
	for corner: Variant in corners:
		length += at.distance_to(_from_godot(corner))
		at = _from_godot(corner)
	return length + at.distance_to(point) if _is_within_reach(at, point) else -1.0


# A baked mesh floats above the floor.
func _is_within_reach(at: Vector3, point: Vector3) -> bool:
	return Vector2(at.x - point.x, at.y - point.y).length() <= reach and (_body_2d != null or absf(at.z - point.z) <= 2.0 * reach)


func _begin(task: BeckonTask) -> bool:
	if task.kind != Beckon.TASK_WALK:
		_pose = task.name
		return super(task)
	_walk = task
	world._busy[id] = self
	_follows_path = navigator != null and task.name != "cross"  # a passage need not be on the mesh
	_read_speed()
	if _follows_path:
		navigator.target_position = _to_godot(task.point)
	return true


func _cancel(task: BeckonTask) -> void:
	if _walk and _walk.token == task.token:
		_walk = null
	super(task)


func _advance(minutes: float) -> bool:
	super(minutes)
	if _walk:
		_stride(minutes * _speed)
	return not (navigator and world.use_navigation) or _has_map()


func _is_busy() -> bool:
	return super() or _walk != null or (_waits_for_map and navigator != null and world.use_navigation)


func _refresh() -> void:
	super()
	if animator and world.simulation.object_exists(id):
		_animate()


# Godot builds a map on another thread. Until then nothing could be reached on it, so the world waits.
func _has_map() -> bool:
	if not _waits_for_map:
		return true
	var map: RID = navigator.get_navigation_map()
	if _gives_up_at == 0:
		_gives_up_at = Time.get_ticks_msec() + _MILLISECONDS_TO_WAIT_FOR_A_MAP
	if _server().map_get_iteration_id(map) > 0 and _server().map_get_closest_point_owner(map, _body.global_position).is_valid():
		_waits_for_map = false
	elif Time.get_ticks_msec() > _gives_up_at:
		_waits_for_map = false
		push_warning("%s finds no navigation mesh, so it can reach nothing." % get_path())
	return not _waits_for_map


func _stride(length: float) -> void:
	var at := world.simulation.objects_positions([id])[0]
	for corner in _MOST_CORNERS_IN_A_FRAME:
		var goal := _walk.point
		if _follows_path and not navigator.is_navigation_finished():
			goal = _from_godot(navigator.get_next_path_position())
		elif _follows_path and not _is_within_reach(_from_godot(navigator.get_final_position()), goal):
			_end_walk(Beckon.FAILED)
			return
		var next := at.move_toward(goal, length)
		var leg := Vector3(next.x - at.x, next.y - at.y, 0.0)
		length -= at.distance_to(next)
		at = next
		world.simulation.objects_move([id], [at], [Vector3.ZERO if leg.is_zero_approx() else leg.normalized()])
		_show()
		if at == _walk.point:
			_end_walk(Beckon.SUCCEEDED)
			return
		if length <= 1e-6:
			return


func _end_walk(outcome: Beckon.Outcome) -> void:
	world.simulation.task_finish(_walk.token, outcome)
	_walk = null


func _animate() -> void:
	var step := world.simulation.agent_progress(id)
	var pose := step.name
	if pose.is_empty() and step.activity == Beckon.ACTIVITY_ACTING:
		pose = world.simulation.object_info(id).interaction
	elif pose.is_empty():
		pose = walk_animation if step.activity == Beckon.ACTIVITY_WALKING else idle_animation
	if pose != _pose and not play(pose):
		play(idle_animation)
	_pose = pose
