@tool
@icon("icon.svg")
class_name BeckonPackage
extends Resource
## A [code].beckon[/code] file, as Beckon's editor ships it.

## The file's content. Setting it emits [signal Resource.changed], on which worlds reload.
@export_storage var bytes: PackedByteArray:
	set(value):
		bytes = value
		emit_changed()

var _modified_at: int = 0


## Takes up the file if it has been shipped again. An exported game has no such file, and nothing happens.
func refresh() -> void:
	if not FileAccess.file_exists(resource_path) or resource_path.get_extension() != "beckon":
		return
	var modified_at := FileAccess.get_modified_time(resource_path)
	# Times count whole seconds, so a recent file may change again and keep its time.
	if modified_at == _modified_at:
		return
	_modified_at = modified_at if Time.get_unix_time_from_system() > modified_at + 2 else 0
	var now := FileAccess.get_file_as_bytes(resource_path)
	if not now.is_empty() and now != bytes:
		bytes = now
