use godot::prelude::*;
