@tool
extends EditorPlugin


func _ready() -> void:
	if OS.get_environment("BECKON_TEST") == "editor":
		add_child(load("res://tests/editor.gd").new())
