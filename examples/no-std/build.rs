fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../ethnicity.yaml");
    let code = bayesc::generate("../ethnicity.yaml", "rust")?;
    Ok(std::fs::write(std::env::var("OUT_DIR")? + "/ethnicity.rs", code)?)
}
