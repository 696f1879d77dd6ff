extends Node2D
# A room of colonists who look after themselves, and follow the player's orders.

const SAVE := "user://colony.save"
const RECORDING := "user://colony.beckon-run"
const SPEEDS: Dictionary[Key, float] = {KEY_SPACE: 0.0, KEY_1: 0.5, KEY_2: 2.0, KEY_3: 10.0}
const ICON_PIXELS := 64.0  # for one unit, in the package's pictures

var chosen: BeckonAgent

var _definitions: Dictionary[String, BeckonDefinition] = {}
var _menu_target: BeckonObject

@onready var world: BeckonWorld = $World
@onready var _menu: PopupMenu = $Menu


func _ready() -> void:
	for definition in world.library.definitions("object") + world.library.definitions("agent"):
		_definitions[definition.id] = definition
	_bake_navigation()
	world.created.connect(func(event: BeckonEvent) -> void: _dress(event.object))
	world.started.connect(_tell)
	world.failed.connect(_tell)
	_menu.index_pressed.connect(_on_menu_pressed)
	_add_need_bars()
	_choose($Things/Ada/Beckon)


func _process(_delta: float) -> void:
	var minutes := int(world.minutes)
	@warning_ignore("integer_division")
	%Clock.text = "Day %d, %02d:%02d" % [minutes / 1440 + 1, minutes / 60 % 24, minutes % 60]
	var needs := world.simulation.object_properties(chosen.id, Beckon.PROPERTY_NEED)
	for i in needs.size():
		%Needs.get_child(2 * i + 1).value = needs[i].value


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		_click(make_input_local(event).position)
	elif event is InputEventKey and event.pressed:
		world.minutes_per_second = SPEEDS.get(event.keycode, world.minutes_per_second)
		if event.keycode == KEY_F5:
			FileAccess.open(SAVE, FileAccess.WRITE).store_buffer(world.save_state())
		elif event.keycode == KEY_F12:
			world.save_recording(RECORDING)
		elif event.keycode == KEY_F9 and FileAccess.file_exists(SAVE):
			world.load_state(FileAccess.get_file_as_bytes(SAVE))
			for id in world.simulation.objects():
				_dress(id)


# Its tiles, in its own coordinates: they run right and down from the one that it stands on.
func _footprint(member: BeckonObject) -> Rect2:
	var definition := _definitions[member.definition]
	var unit := world.pixels_per_unit
	return Rect2(Vector2.ONE * -unit / 2.0, Vector2(definition.width, definition.depth) * unit)


func _corners(rect: Rect2) -> PackedVector2Array:
	return [rect.position, Vector2(rect.end.x, rect.position.y), rect.end, Vector2(rect.position.x, rect.end.y)]


func _bake_navigation() -> void:
	var geometry := NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(_corners($Floor.get_rect()))
	for wall: Control in $Walls.get_children():
		geometry.add_obstruction_outline(_corners(wall.get_rect()))
	for body: Node2D in $Things.get_children():
		var member: BeckonObject = body.get_node("Beckon")
		if _definitions[member.definition].is_solid:
			geometry.add_obstruction_outline(body.transform * _corners(_footprint(member)))
	var polygon := NavigationPolygon.new()
	polygon.agent_radius = 14.0
	NavigationServer2D.bake_from_source_geometry_data(polygon, geometry)
	$Navigation.navigation_polygon = polygon


# Gives an object its picture from the package, and first a node if a graph has made it, as it does a puddle.
func _dress(id: int) -> void:
	if not world.simulation.object_exists(id) or not world.simulation.object_info(id).is_physical:
		return
	var member := world.node_of(id)
	if not member:
		member = BeckonObject.new()
		member.name = "Beckon"
		member.id = id
		var made := Node2D.new()
		made.add_child(member)
		$Things.add_child(made)
	var body := member.get_parent()
	var sprite: Sprite2D = body.get_node_or_null("Sprite")
	if not sprite:
		sprite = Sprite2D.new()
		sprite.name = "Sprite"
		body.add_child(sprite)
	sprite.texture = world.texture_of(member.definition, "icon", 2.0 * world.pixels_per_unit / ICON_PIXELS)
	sprite.scale = Vector2.ONE / 2.0
	sprite.position = _footprint(member).get_center()


func _click(at: Vector2) -> void:
	var bodies := get_tree().get_nodes_in_group("colonists") + $Things.get_children()
	for body: Node2D in bodies:
		var member: BeckonObject = body.get_node("Beckon")
		if not _footprint(member).has_point(body.to_local(at)) or member == chosen:
			continue
		if member is BeckonAgent:
			_choose(member)
		else:
			_open_menu(member, at)
		return


func _choose(agent: BeckonAgent) -> void:
	if chosen:
		chosen.get_parent().is_chosen = false
	chosen = agent
	chosen.get_parent().is_chosen = true
	%Name.text = chosen.get_parent().name


func _add_need_bars() -> void:
	for need in world.library.parts("colonist", Beckon.PART_NEED):
		var label := Label.new()
		label.text = need.name
		var bar := ProgressBar.new()
		bar.min_value = need.min
		bar.max_value = need.max
		bar.show_percentage = false
		bar.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		bar.size_flags_vertical = Control.SIZE_SHRINK_CENTER
		bar.custom_minimum_size.y = 10.0
		%Needs.add_child(label)
		%Needs.add_child(bar)


func _open_menu(target: BeckonObject, at: Vector2) -> void:
	_menu_target = target
	_menu.clear()
	for option in chosen.menu(target):
		var title := world.library.text(target.definition, option.interaction + ".name")
		_menu.add_item("%s (%s)" % [title, option.why.replace("_", " ")] if option.why else title)
		_menu.set_item_metadata(-1, option.interaction)
		_menu.set_item_disabled(-1, option.why != "")
	if _menu.item_count > 0:
		_menu.popup(Rect2i(at, Vector2i.ZERO))


func _on_menu_pressed(index: int) -> void:
	if is_instance_valid(_menu_target):
		world.simulation.agent_cancel(chosen.id)
		chosen.order_use(_menu_target, _menu.get_item_metadata(index))


func _tell(event: BeckonEvent) -> void:
	var agent := world.node_of(event.agent)
	if not agent or not world.simulation.object_exists(event.object):
		return
	var title := world.library.text(world.simulation.object_info(event.object).definition, event.interaction + ".name")
	var line := "%s: %s%s" % [agent.get_parent().name, title, ", failed" if event.why else ""]
	%Story.text = "\n".join(([line] + Array(%Story.text.split("\n", false))).slice(0, 9))
