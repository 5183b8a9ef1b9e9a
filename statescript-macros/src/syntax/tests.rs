//! What the parser makes of each form.
