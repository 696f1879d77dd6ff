@tool
extends "checks.gd"
# What the add-on shows in Godot's editor.


func run() -> void:
	await frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames(1)
	EditorInterface.open_scene_from_path("res://main.tscn")
	await frames(2)
	var scene := EditorInterface.get_edited_scene_root()
	var bed: BeckonObject = scene.get_node("Things/Bed/Beckon")
	equal("red_bed" in choices(bed, "definition") and "robot" not in choices(bed, "definition"), true, "an object's picker")
	equal("robot" in choices(scene.get_node("Things/Ada/Beckon"), "definition"), true, "an agent's picker")
	equal("outpost" in choices(scene.get_node("World"), "scene"), true, "the scene's picker")
	equal(bed._get_configuration_warnings().size(), 0, "no warning")
	bed.definition = "bde"
	equal(bed._get_configuration_warnings().size(), 1, "a mistyped definition")
	equal("Reads how far along" in await help_on("BeckonSimulation"), true, "a method's reference")
	equal("that took over" in await help_on("BeckonEvent"), true, "a member's reference")


func choices(node: Node, property: String) -> PackedStringArray:
	for each in node.get_property_list():
		if each.name == property:
			return each.hint_string.split(",")
	return []


func help_on(page: String) -> String:
	var scripts := EditorInterface.get_script_editor()
	scripts.goto_help("class_name:" + page)
	var text := ""
	while not page in text:
		await frames(1)
		for label: RichTextLabel in scripts.find_children("*", "RichTextLabel", true, false):
			text = label.get_parsed_text() if label.get_parsed_text().containsn("Class: ") and page in label.get_parsed_text().left(40) else text
	return text
