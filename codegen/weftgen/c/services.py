"""The tables of functions that standard modules lend the app.

Only a schema's own tables name them, so a game links only the modules that it imports.
"""

# By module: the C struct, and the table's C name.
SERVICES = {
    "weft_audio": ("weftp_AudioServices", "weftp_audio_services"),
    "weft_input": ("weftp_InputServices", "weftp_input_services"),
    "weft_physics": ("weftp_PhysicsServices", "weftp_physics_services"),
    "weft_render": ("weftp_RenderServices", "weftp_render_services"),
    "weft_ui": ("weftp_UiServices", "weftp_ui_services"),
}

# By module: the function that brings its caches up to date before the systems of a step.
PREPARATIONS = {"weft_physics": "weftp_prepare_physics", "weft_tiled": "weftp_prepare_maps"}

# By module: the function that brings a loaded world up to date.
SETTLEMENTS = {
    "weft_render": "weftp_settle_cameras",
    "weft_tiled": "weftp_settle_maps",
    "weft_tween": "weftp_settle_tweens",
}
