std = "luajit+love"
max_line_length = 140
-- The C declarations are in a string.
max_string_line_length = false
