fn main() -> Result<(), Box<dyn std::error::Error>> {
    let generated = bayesc::Recipe::open("../ethnicity.yaml")?.generate("rust")?;
    print!("{}", generated.cargo_directives());
    Ok(std::fs::write(std::env::var("OUT_DIR")? + "/ethnicity.rs", generated.files[0].bytes())?)
}
