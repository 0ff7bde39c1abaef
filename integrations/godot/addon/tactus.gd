## Frame pacing by Tactus. The add-on paces the game by itself; this class reads and steers it.
##
## It works on every platform. Where Tactus has no library, and in the editor, [member delta] is
## Godot's own, the figures are 0, and settings are ignored.
class_name Tactus
extends Object

## Whether frames are held back. It starts as the project setting [code]tactus/pacing/enabled[/code].
static var enabled: bool:
	get: return _read(&"enabled", false)
	set(value): _write(&"enabled", value)

## A cap on the frame rate, or 0 for none. Use it in place of [member Engine.max_fps].
static var max_fps: float:
	get: return _read(&"max_fps", 0.0)
	set(value): _write(&"max_fps", value)

## From 0, for the lowest latency, to 1, for the fewest missed frames.
static var resilience: float:
	get: return _read(&"resilience", 0.5)
	set(value): _write(&"resilience", value)

## The seconds by which this frame should advance, to match when it will be shown. Use it in
## [method Node._process] in place of the argument. It includes [member Engine.time_scale].
static var delta: float:
	get:
		var paced: float = _read(&"delta", 0.0)
		if paced > 0.0:
			return paced * Engine.time_scale
		var tree := Engine.get_main_loop() as SceneTree
		return tree.root.get_process_delta_time() if tree else 0.0

## The seconds from now until this frame should be shown.
static var time_until_display: float:
	get: return _read(&"time_until_display", 0.0)

## From reading input to the display, averaged over the latest frames. It is 0 if unknown.
static var latency_ms: float:
	get: return _read(&"latency_ms", 0.0)

## The frames that were shown in the last second.
static var displayed_fps: float:
	get: return _read(&"displayed_fps", 0.0)

## The refreshes that showed no new frame, since the game started.
static var missed_vblanks: int:
	get: return _read(&"missed_vblanks", 0)

## The GPU's work for a frame, averaged over the latest frames.
static var gpu_ms: float:
	get: return _read(&"gpu_ms", 0.0)

## How far [member delta] was from the time between displays, averaged over the latest frames.
static var animation_error_ms: float:
	get: return _read(&"animation_error_ms", 0.0)

## What sets the frame rate, such as "display" or "GPU".
static var limit: String:
	get: return _read(&"limit", "unknown")

## What the pacer is doing, or why it cannot pace.
static var status: String:
	get: return _read(&"status", "Tactus does not run in the editor, or has no library for this platform")


static func _read(property: StringName, otherwise: Variant) -> Variant:
	if not Engine.has_singleton(&"TactusServer"):
		return otherwise
	return Engine.get_singleton(&"TactusServer").get(property)


static func _write(property: StringName, value: Variant) -> void:
	if Engine.has_singleton(&"TactusServer"):
		Engine.get_singleton(&"TactusServer").set(property, value)
