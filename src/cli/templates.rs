//! `bayesc templates`

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::options::{Fitting, fit};
use super::output::Guard;
use super::terminal;
use crate::text::Grid;
use crate::{Result, Templates};

/// List the targets, copy one out to edit, or print the data that templates see
#[derive(Args)]
#[command(after_help = "\
Examples:
  bayesc templates
  bayesc templates copy js -o my-templates
  bayesc templates data model.yaml
  bayesc build model.yaml --templates my-templates")]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    /// Also list the targets in this folder
    #[arg(long, value_name = "DIR", global = true)]
    templates: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Action {
    /// List the targets
    List,
    /// Copy a built-in target's templates to DIR/TARGET
    Copy {
        target: String,
        /// The folder of templates
        #[arg(short, long, value_name = "DIR", default_value = "templates")]
        output: PathBuf,
        /// Replace files that differ from the built-in ones
        #[arg(long)]
        force: bool,
    },
    /// Print the data that templates see, as JSON. The log of 0 shows as null
    Data {
        /// A model file, or one or more tables
        #[arg(required = true, value_name = "SOURCE")]
        sources: Vec<PathBuf>,
        #[command(flatten)]
        fitting: Box<Fitting>,
    },
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let templates = arguments.templates.as_ref().map_or(Ok(Templates::built_in()), Templates::with_folder)?;
    match &arguments.action {
        None | Some(Action::List) => {
            let mut grid = Grid::new(2, ["target", "writes"]);
            templates.list()?.into_iter().for_each(|(name, description)| grid.push([name, description]));
            terminal::print(grid)
        }
        Some(Action::Copy { target, output, force }) => {
            let files: Vec<_> =
                templates.sources(target)?.into_iter().map(|file| (output.join(file.name), file.text)).collect();
            Guard { inputs: Vec::new(), force: *force }.write_all(&files)?;
            files.iter().for_each(|(path, _)| terminal::say(format_args!("wrote {}", path.display())));
            terminal::say(format_args!(
                "Keep the files that you change, and build with --templates {}",
                output.display()
            ));
            Ok(())
        }
        Some(Action::Data { sources, fitting }) => {
            let model = fit(&fitting.recipe(sources)?)?;
            terminal::print(format_args!("{:#}\n", templates.data(&model)?))
        }
    }
}
