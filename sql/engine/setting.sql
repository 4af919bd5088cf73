-- One setting's value.
SELECT current_setting($name) AS setting
