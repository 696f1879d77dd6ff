@tool
extends EditorImportPlugin
# Makes a BeckonPackage of a .beckon file. Its errors are reported by the world that links it with the others.


func _get_importer_name() -> String:
	return "beckon.package"


func _get_visible_name() -> String:
	return "Beckon package"


func _get_recognized_extensions() -> PackedStringArray:
	return ["beckon"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "Resource"


func _get_priority() -> float:
	return 1.0


func _get_import_order() -> int:
	return 0


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(source: String, destination: String, _options: Dictionary, _variants: Array[String], _files: Array[String]) -> Error:
	var package := BeckonPackage.new()
	package.bytes = FileAccess.get_file_as_bytes(source)
	var opened := FileAccess.get_open_error()
	return opened if opened != OK else ResourceSaver.save(package, destination + ".res")
