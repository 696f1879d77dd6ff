extends Node
# Starts the test that BECKON_TEST names. An exported game cannot be told what scene to run.


func _ready() -> void:
	add_child(load("res://tests/%s.gd" % OS.get_environment("BECKON_TEST")).new())
