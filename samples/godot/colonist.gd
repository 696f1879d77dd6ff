extends Node2D
# Draws a colonist's name, what it has just said, a ring when it is chosen, and the progress of its step.

const INK := Color("3b3547")
const ACCENT := Color("e08a1e")

var is_chosen := false

var _words := ""

@onready var _agent: BeckonAgent = $Beckon


func _ready() -> void:
	_agent.said.connect(_on_said)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if is_chosen:
		draw_circle(Vector2.ZERO, 24.0, ACCENT, false, 3.0, true)
	var font := ThemeDB.fallback_font
	var caption := _words if _words else str(name)
	draw_string_outline(font, Vector2(-150, 38), caption, HORIZONTAL_ALIGNMENT_CENTER, 300, 13, 5, Color.WHITE)
	draw_string(font, Vector2(-150, 38), caption, HORIZONTAL_ALIGNMENT_CENTER, 300, 13, INK)
	var step := _agent.progress() if _agent.id else null
	if step and step.activity == Beckon.ACTIVITY_ACTING and step.fraction >= 0.0:
		draw_rect(Rect2(-18, -33, 36, 6), INK)
		draw_rect(Rect2(-17, -32, 34 * step.fraction, 4), ACCENT)


func _on_said(event: BeckonEvent) -> void:
	_words = "“%s”" % event.text
	await get_tree().create_timer(3.0).timeout
	_words = ""
