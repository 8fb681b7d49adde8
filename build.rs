//! The templates are built into the library, so a change to one must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=templates");
}
