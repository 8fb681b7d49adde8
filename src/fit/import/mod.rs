//! Reads tables whose cases were counted elsewhere.

pub mod query_result;
pub mod statstodo;
