@tool
extends Node
# What the tests share. A test is a scene: it ends the process, with 1 if a check failed or an error was not expected.


class Errors:
	extends Logger

	var lines: PackedStringArray = []

	func _log_error(
		_function: String, file: String, _line: int, code: String, why: String, _notifies: bool, _type: int, _traces: Array[ScriptBacktrace]
	) -> void:
		# Debian's export template complains of its own containers' signals, in any game.
		if OS.is_debug_build() or not file.ends_with("object.cpp"):
			lines.append(code + why)


var _errors := Errors.new()
var _checks := 0
var _failures := 0


func _ready() -> void:
	OS.add_logger(_errors)
	await run()
	equal(_errors.lines, PackedStringArray(), "errors that nobody expected")
	print("%d of %d checks hold" % [_checks - _failures, _checks])
	OS.remove_logger(_errors)
	get_tree().quit(0 if _failures == 0 else 1)


func run() -> void:
	await frames(0)


func equal(actual: Variant, expected: Variant, what: String) -> void:
	_checks += 1
	if typeof(actual) != typeof(expected) or actual != expected:
		_failures += 1
		print("FAILED %s: got %s, not %s" % [what, var_to_str(actual), var_to_str(expected)])


# That exactly one error has been printed since the last such check.
func printed(words: String) -> void:
	equal(_errors.lines.size() == 1 and words in _errors.lines[0], true, "the error '%s' in %s" % [words, _errors.lines])
	_errors.lines.clear()


func frames(count: int) -> void:
	for i in count:
		await get_tree().physics_frame


# What tests/bindings/prepare wrote.
func prepared(file: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(OS.get_cmdline_user_args()[0].path_join(file))
