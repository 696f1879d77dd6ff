@tool
class_name BeckonObject
extends BeckonNode
## Makes its parent, a [Node2D] or a [Node3D], an object of a [BeckonWorld].
##
## The object is created when this node is ready, and destroyed when it leaves the tree for good. When the game moves
## the parent, the object follows, and the other way round. When the world destroys the object, the parent is freed.
## An object's front is down the screen in 2D, and +Z in 3D.

## The id of its definition in the world's packages.
@export var definition: String = "":
	set(value):
		definition = value
		if Engine.is_editor_hint():
			update_configuration_warnings()
## By this name it finds its object in the package's scene, or in a loaded save. By default, its parent's path.
@export var placed_name: String = ""
## By default the nearest among its ancestors, else the first in the tree.
@export var world: BeckonWorld
## In 2D, its height in Beckon's units, which says what floor it is on.
@export var height: float = 0.0
## Plays animations by name: an [AnimationPlayer], [AnimatedSprite2D] or [AnimatedSprite3D]. By default, the first beside
## this node.
@export var animator: Node:
	set(value):
		animator = value
		_describe_body()

## Its id in [member BeckonWorld.simulation]; 0 outside the tree. Set it before then to stand for an object that exists.
var id: int = 0
## The way that it faces, in Beckon's directions.
var facing := Vector3(0, 1, 0):
	get:
		if _is_member() and world.simulation.object_exists(id):
			facing = world.simulation.objects_facings([id], world._fraction())[0]
		return facing

var _body: Node
var _body_2d: Node2D
var _body_3d: Node3D
var _animation: BeckonTask


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	_body = get_parent()
	_body_2d = get_parent() as Node2D
	_body_3d = get_parent() as Node3D
	world = _find_world()
	if not world or not (_body_2d or _body_3d):
		push_error("%s needs a Node2D or Node3D as its parent, and a BeckonWorld in the tree." % get_path())
		return
	for sibling in get_parent().get_children():
		if not animator and (sibling is AnimationPlayer or sibling is AnimatedSprite2D or sibling is AnimatedSprite3D):
			animator = sibling
	if world.simulation:
		_join()


func _exit_tree() -> void:
	request_ready()
	if _is_member():
		world._remove(id)
		world._leaving[id] = true


func _validate_property(property: Dictionary) -> void:
	if property.name != "definition" or not Engine.is_editor_hint():
		return
	var home := _find_world()
	if home and home.library:
		_suggest(property, home.library, [_kind()])


func _get_configuration_warnings() -> PackedStringArray:
	var home := _find_world()
	if not (get_parent() is Node2D or get_parent() is Node3D):
		return ["Put it under the Node2D or Node3D that it stands for."]
	if home and home.library and home.library.definition_name(_kind(), definition).is_empty():
		return ["Choose a Definition that the world's packages have."]
	return []


## A need or an attribute: a float, a bool, a String or an object's id.
func get_value(member: String) -> Variant:
	return world.simulation.object_get(id, member) if _has_object() else null


## Sets a need or an attribute.
func set_value(member: String, value: Variant) -> Error:
	return world.simulation.object_set(id, member, value) if _has_object() else ERR_DOES_NOT_EXIST


## Its state: what it is doing, who owns it, and more.
func info() -> BeckonObjectInfo:
	return world.simulation.object_info(id) if _has_object() else null


## Who has claimed it, uses it or waits for it.
func claimants() -> Array[BeckonClaim]:
	return world.simulation.object_claimants(id) if _has_object() else ([] as Array[BeckonClaim])


## Adds a stack of an effect: for [param minutes], or with 0 for the effect's own time.
func apply(effect: String, minutes: float = 0.0) -> Error:
	return world.simulation.object_apply(id, effect, minutes) if _has_object() else ERR_DOES_NOT_EXIST


## Takes stacks of an effect away; all of them for 0.
func lift(effect: String, stacks: int = 0) -> Error:
	return world.simulation.object_lift(id, effect, stacks) if _has_object() else ERR_DOES_NOT_EXIST


## Plays an animation if the [member animator] has it, and says whether it has. Override it to animate in another way.
func play(animation: String) -> bool:
	if animator is AnimationPlayer:
		if not animator.has_animation(animation):
			return false
	elif not animator or not animator.sprite_frames or not animator.sprite_frames.has_animation(animation):
		return false
	animator.play(animation)
	return true


func _kind() -> String:
	return "object"


func _has_object() -> bool:
	if id == 0 or not is_instance_valid(world):
		push_error("%s stands for no object: it is not in the tree, or its world has errors." % name)
		return false
	return true


func _is_member() -> bool:
	return is_instance_valid(world) and world._members.get(id) == self


func _find_world() -> BeckonWorld:
	var node: Node = world if world else get_parent()
	while node and node is not BeckonWorld:
		node = node.get_parent()
	if node or not is_inside_tree():
		return node
	return get_tree().get_first_node_in_group(BeckonWorld.GROUP)


func _own_name() -> String:
	return placed_name if placed_name else str(world.get_path_to(get_parent()))


func _join() -> void:
	var simulation := world.simulation
	var is_back := world._leaving.erase(id)
	if not is_back and not (id and simulation.object_exists(id)):
		id = simulation.find(_own_name())
		var is_name_taken := world._members.has(id) or world._leaving.has(id)
		if id == 0 or is_name_taken:
			var placement := {definition = definition, position = _body_position(), facing = _body_facing()}
			if not is_name_taken:
				placement.name = _own_name()
			id = simulation.object_create(placement)
	if id != 0:
		_enrol()
		if is_back:
			_report()
		else:
			_adopt()


func _enrol() -> void:
	world._members[id] = self
	world._busy[id] = self
	_describe_body()


func _describe_body() -> void:
	if _is_member():
		world.simulation._set_body(id, _body, _turns_body(), animator != null and _kind() == "agent")


func _adopt() -> void:
	var state := world.simulation.object_info(id)
	definition = state.definition
	placed_name = state.name
	_animation = null
	_show()


func _find_again() -> void:
	var simulation := world.simulation
	var found := simulation.find(placed_name) if placed_name else 0
	if found == 0 and simulation.object_exists(id) and simulation.object_info(id).definition == definition:
		found = id
	id = 0 if world._members.has(found) else found
	if id == 0:
		_discard()
		return
	_enrol()
	_adopt()


func _discard() -> void:
	world._remove(id)
	id = 0
	get_parent().queue_free()


func _turns_body() -> bool:
	return true


func _body_position() -> Vector3:
	return world.from_2d(_body_2d.global_position, height) if _body_2d else world.from_3d(_body_3d.global_position)


func _body_facing() -> Vector3:
	if not _turns_body():
		return facing
	return (world.from_2d(_body_2d.global_transform.y) if _body_2d else world.from_3d(_body_3d.global_basis.z)).normalized()


func _report() -> void:
	var at := _body_position()
	var toward := _body_facing()
	world.simulation.objects_move([id], [at], [toward])
	world.simulation._note_body(id, at, toward)


func _is_busy() -> bool:
	return _animation != null


# Once a frame while it is busy, before the world steps. False holds the world back.
func _advance(_minutes: float) -> bool:
	if _animation and not animator.is_playing():
		world.simulation.task_finish(_animation.token)
		_animation = null
	return true


func _show() -> void:
	world.simulation._show_body(id, world.pixels_per_unit, world.meters_per_unit)
	_follow_height()


# Its height has changed, or what an agent should play.
func _refresh() -> void:
	_follow_height()


func _follow_height() -> void:
	if _body_2d and world.simulation.object_exists(id):
		height = world.simulation.objects_positions([id], world._fraction())[0].z


func _loops(animation: String) -> bool:
	if animator is AnimationPlayer:
		return not animator.has_animation(animation) or animator.get_animation(animation).loop_mode != Animation.LOOP_NONE
	return not animator or not animator.sprite_frames or animator.sprite_frames.get_animation_loop(animation)


# False leaves it to the world to end the task in time. An animation that has no length in the package has its own.
func _begin(task: BeckonTask) -> bool:
	if task.kind != Beckon.TASK_ANIMATE or not play(task.name) or task.minutes > 0.0 or _loops(task.name):
		return false
	_animation = task
	world._busy[id] = self
	return true


func _cancel(task: BeckonTask) -> void:
	if _animation and _animation.token == task.token:
		_animation = null
