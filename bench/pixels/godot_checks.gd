# Prints what a game's script sees of the add-on after two seconds, and again with a cap.
extends SceneTree


func _initialize() -> void:
	await create_timer(2).timeout
	print("check status: ", Tactus.status)
	print("check figures: delta %.4f, latency %.1f ms, %.1f fps, limit %s, resilience %.2f" % [
			Tactus.delta, Tactus.latency_ms, Tactus.displayed_fps, Tactus.limit, Tactus.resilience])
	for monitor in Performance.get_custom_monitor_names():
		print("check monitor %s: %.1f" % [monitor, Performance.get_custom_monitor(monitor)])
	Tactus.max_fps = 30
	await create_timer(3).timeout
	print("check cap: delta %.4f, %.1f fps" % [Tactus.delta, Tactus.displayed_fps])
	var environment := []
	OS.execute("env", [], environment)
	print("check child's variables: %d" % environment[0].countn("tactus_"))
	OS.kill(OS.get_process_id()) # Godot sometimes hangs as it quits on Wayland.
