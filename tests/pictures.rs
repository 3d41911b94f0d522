//! Boards and written rules, as text and as pictures.
