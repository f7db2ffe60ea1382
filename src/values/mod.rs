//! Text → values → support.
