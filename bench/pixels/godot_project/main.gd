# A stamped game with no work; ../stamp.h has the colours. Godot reads input just before _process.
extends ColorRect

var frame := 0
var lines: PackedStringArray


func _process(_delta: float) -> void:
	frame += 1
	lines.append("input %d %d" % [frame, Time.get_unix_time_from_system() * 1e6])
	var low := frame % 64
	var high := (frame >> 6) % 64
	color = Color8(4 * low + 2, 4 * high + 2, 4 * ((7 * low + 13 * high + 21) % 64) + 2)
	if frame == OS.get_environment("PIXELS_FRAMES").to_int():
		print("\n".join(lines))
		get_tree().quit()
