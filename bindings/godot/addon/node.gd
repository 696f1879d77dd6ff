@tool
@icon("icon.svg")
class_name BeckonNode
extends Node
## The signals that Beckon's nodes share.
##
## A [BeckonWorld] emits one for every event. A [BeckonObject] or [BeckonAgent] emits those whose
## [member BeckonEvent.agent] or [member BeckonEvent.object] it is.

# The world emits them by their names.
@warning_ignore_start("unused_signal")

## An agent has chosen an interaction of an object, and claimed a place.
signal claimed(event: BeckonEvent)
## An agent has joined an object's line.
signal lined_up(event: BeckonEvent)
## An interaction's graph has started.
signal started(event: BeckonEvent)
## A run has ended well.
signal finished(event: BeckonEvent)
## A run has failed; [member BeckonEvent.why] says why.
signal failed(event: BeckonEvent)
## A run was cut short; [member BeckonEvent.why] says why.
signal interrupted(event: BeckonEvent)
## A claim has ended. There is one for each [signal claimed].
signal released(event: BeckonEvent)
## Nothing serves an agent's request.
signal unserved(event: BeckonEvent)
## An object has come into being.
signal created(event: BeckonEvent)
## An object is gone.
signal destroyed(event: BeckonEvent)
## An agent or object has said [member BeckonEvent.text].
signal said(event: BeckonEvent)
## Content has misbehaved. The world goes on.
signal error(event: BeckonEvent)
## A load or reload has left out something that is no longer defined.
signal dropped(event: BeckonEvent)
## An object has gained an effect.
signal applied(event: BeckonEvent)
## An object has lost an effect.
signal lifted(event: BeckonEvent)
## A job was posted.
signal posted(event: BeckonEvent)
## Nobody did a job in time.
signal expired(event: BeckonEvent)
## A job is no longer wanted.
signal withdrawn(event: BeckonEvent)
## An object's stock has changed. Only with [member BeckonWorld.report_changes].
signal stocked(event: BeckonEvent)
## An object was picked up or set down. Only with [member BeckonWorld.report_changes].
signal held(event: BeckonEvent)
## A watched attribute has a new value. Only with [member BeckonWorld.report_changes].
signal attribute_set(event: BeckonEvent)
## An agent is to do one of the packages' actions, or to stop. Only with [member BeckonWorld.do_actions]. End it with
## [method BeckonSimulation.task_finish].
signal action_announced(task: BeckonTask)


## Makes a String property a picker for the ids of some kinds of definition.
static func _suggest(property: Dictionary, library: BeckonLibrary, kinds: Array[String]) -> void:
	var ids := PackedStringArray()
	for kind in kinds:
		for definition in library.definitions(kind):
			ids.append(definition.id)
	property.hint = PROPERTY_HINT_ENUM_SUGGESTION
	property.hint_string = ",".join(ids)
