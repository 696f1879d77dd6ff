extends SceneTree
# Compiles every script of the project with each of Godot's usual warnings, and a missing type, as an error.

const WARNINGS := "debug/gdscript/warnings/"


func _initialize() -> void:
	for setting in ProjectSettings.get_property_list():
		var value: Variant = ProjectSettings.get_setting(setting.name) if setting.name.begins_with(WARNINGS) else null
		if value is int and value == 1:
			ProjectSettings.set_setting(setting.name, 2)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	await process_frame
	await process_frame
	var failures := 0
	for folder: String in ["res://", "res://addons/beckon", "res://tests"]:
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				failures += int(not compiles(folder.path_join(file)))
	quit(1 if failures else 0)


func compiles(path: String) -> bool:
	var script: GDScript = load(path)
	return script != null and (script == get_script() or script.reload(true) == OK)
