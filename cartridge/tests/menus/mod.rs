//! The menus, the pack and the shops.
