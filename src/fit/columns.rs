//! What each column of a table of cases is for, as far as the recipe says.

use foldhash::HashSet;

use crate::error::{Error, Fault, Faults, Result};
use crate::model::check_cuts;
use crate::recipe::{Kind, NumericModel, PredictorEntry, Recipe, Type};
use crate::table::Table;
use crate::text::{Mark, did_you_mean, list, parse_plain, quoted, same_word_key};

use super::like::Like;
use super::{Summary, layout};

pub const OUTCOME_NAMES: [&str; 5] = ["outcome", "class", "label", "target", "y"];
const MOST_BINS: usize = 1000;

/// What to do with a column if it holds numbers.
#[derive(Debug, Clone, PartialEq)]
pub enum Binning {
    Supervised,
    Quantiles(usize),
    Given(Vec<f64>),
    /// Narrow bins, which `auto` groups as it needs.
    Fine,
    Gaussian,
}

/// How to fit one predictor.
#[derive(Clone)]
pub struct Spec {
    pub name: String,
    pub entry: PredictorEntry,
    pub stated_type: Option<Type>,
    pub binning: Binning,
    pub missing: Vec<String>,
    pub missing_numbers: Vec<f64>,
    /// Whether the model file names it, so that it is never left out as an identifier.
    pub is_named: bool,
    pub mark: Mark,
}

impl Spec {
    pub fn new(name: &str, recipe: &Recipe, listed_type: Option<Type>) -> Result<Self, Fault> {
        let entry = recipe.predictors.get(name);
        let (missing, is_named, entry) =
            (recipe.missing_spellings(entry), entry.is_some(), entry.cloned().unwrap_or_default());
        let fault = |key: &str, message: &str| {
            Fault::new(&["predictors", name, key], format!("predictor {}: {message}", quoted(name)))
        };
        let is_numeric =
            entry.cuts.is_some() || entry.bins.is_some() || entry.numeric_model.is_some() || entry.range.is_some();
        let is_categorical = entry.cuts.is_none() && !(entry.levels.is_empty() && entry.labels.is_empty());
        let types = [
            listed_type,
            entry.column_type,
            is_numeric.then_some(Type::Numeric),
            is_categorical.then_some(Type::Categorical),
        ];
        if types.contains(&Some(Type::Numeric)) && types.contains(&Some(Type::Categorical)) {
            return Err(fault("type", "it is stated to be both categorical and numeric"));
        }
        let binning = match (&entry.cuts, entry.bins, entry.numeric_model) {
            (Some(_), Some(_), _)
            | (Some(_), _, Some(NumericModel::Gaussian))
            | (_, Some(_), Some(NumericModel::Gaussian)) => {
                return Err(fault("cuts", "give just one of `cuts`, `bins` and `numeric_model: gaussian`"));
            }
            (Some(cuts), ..) => {
                check_cuts(cuts).map(|()| Binning::Given(cuts.clone())).map_err(|message| fault("cuts", &message))?
            }
            (_, Some(bins), _) => Binning::Quantiles(bins),
            (_, _, own) if own.or(recipe.numeric_model) == Some(NumericModel::Gaussian) => Binning::Gaussian,
            _ => recipe.bins.map_or(Binning::Supervised, Binning::Quantiles),
        };
        if matches!(binning, Binning::Quantiles(bins) if !(2..=MOST_BINS).contains(&bins)) {
            return Err(fault("bins", &format!("the number of bins must be from 2 to {MOST_BINS}")));
        }
        Ok(Self {
            name: name.to_owned(),
            stated_type: types.into_iter().flatten().next(),
            missing_numbers: missing.iter().filter_map(parse_plain).collect(),
            mark: recipe.decimal.unwrap_or_default(),
            entry,
            binning,
            missing,
            is_named,
        })
    }

    /// What the counting query calls this predictor's rows.
    pub fn statistic(&self) -> &'static str {
        match (self.stated_type, &self.binning) {
            (Some(Type::Numeric), Binning::Gaussian) => "gaussian",
            (Some(Type::Numeric), _) => "bin",
            _ => "level",
        }
    }

    pub fn binning_for(&self, kind: Option<Kind>) -> &Binning {
        if kind == Some(Kind::Auto) && self.binning == Binning::Supervised { &Binning::Fine } else { &self.binning }
    }
}

pub struct Roles {
    pub outcome: usize,
    pub weight: Option<usize>,
    /// The columns that may be predictors.
    pub candidates: Vec<(usize, Spec)>,
    pub ignored: Vec<String>,
    /// Predictors of the model that this fit is like, for which the table has no column.
    pub absent: Vec<String>,
}

impl Roles {
    pub fn new(recipe: &Recipe, table: &Table, like: Option<&Like>, summary: &mut Summary) -> Result<Self> {
        let mut faults = Faults::default();
        let find = |name: &String, keys: &[&str]| {
            table.find(name).ok_or_else(|| {
                Fault::new(
                    keys,
                    format!(
                        "{} has no column {}; {}",
                        table.place(),
                        quoted(name),
                        did_you_mean(name, table.columns())
                    ),
                )
            })
        };
        let mut find_all = |key: &str, names: &[String]| {
            names.iter().filter_map(|name| faults.keep(find(name, &[key]))).collect::<HashSet<_>>()
        };
        let (categorical, numeric) =
            (find_all("categorical", &recipe.categorical), find_all("numeric", &recipe.numeric));
        let ignored = if like.is_some() {
            recipe.ignore.iter().filter_map(|name| table.find(name)).collect()
        } else {
            find_all("ignore", &recipe.ignore)
        };
        let weight = recipe.weight.as_ref().and_then(|name| faults.keep(find(name, &["weight"])));
        if recipe.layout.is_none() {
            layout::refuse_if_not_cases(table, recipe)?;
        }
        let outcome = match &recipe.outcome {
            Some(name) => faults.keep(find(name, &["outcome"])),
            None => Some(default_outcome(table)?),
        };
        let (mut names, mut absent) = (table.columns().to_vec(), Vec::new());
        for (name, entry) in recipe.predictors.iter() {
            match find(name, &["predictors", name]) {
                Ok(column) if Some(column) == outcome || Some(column) == weight => faults.add(
                    &["predictors", name],
                    format!("{} is the outcome or the weight, so it cannot be a predictor", quoted(name)),
                ),
                Ok(column) => names[column].clone_from(name),
                Err(_) if entry.has_figures() => {}
                Err(_) if like.is_some_and(|like| !like.added.is_empty()) => absent.push(name.clone()),
                Err(fault) => drop(faults.keep::<()>(Err(fault))),
            }
        }
        faults.check()?;

        let mut roles =
            Self { outcome: outcome.unwrap_or_default(), weight, candidates: Vec::new(), ignored: Vec::new(), absent };
        for (column, name) in
            names.iter().enumerate().filter(|&(column, _)| Some(column) != outcome && Some(column) != weight)
        {
            let entry = recipe.predictors.get(name);
            let listed = [(&categorical, Type::Categorical), (&numeric, Type::Numeric)]
                .map(|(columns, listed)| columns.contains(&column).then_some(listed));
            let reason = match (entry, like) {
                (None, Some(like)) if !like.added.contains(name) => "not in the model that this one is like",
                (_, None) if ignored.contains(&column) => "ignored, as asked",
                (Some(entry), _) if entry.has_figures() => {
                    summary.notes.push(format!(
                        "{} has its figures in the model file, so its column was not read",
                        quoted(name)
                    ));
                    continue;
                }
                _ if listed.iter().all(Option::is_some) => {
                    return Err(Error::at(
                        &["numeric"],
                        format!("{} is listed as both categorical and numeric", quoted(name)),
                    ));
                }
                _ => {
                    roles.candidates.extend(
                        faults.keep(Spec::new(name, recipe, listed[0].or(listed[1]))).map(|spec| (column, spec)),
                    );
                    continue;
                }
            };
            summary.left_out.push((name.clone(), reason.to_owned()));
            roles.ignored.push(name.clone());
        }
        faults.check().map(|()| roles)
    }
}

fn default_outcome(table: &Table) -> Result<usize> {
    let columns = table.columns();
    let has_values = |column: usize| table.sample().iter().any(|row| !row[column].is_empty());
    if table.options().header == Some(false) {
        return Ok((0..columns.len()).rfind(|&column| has_values(column)).unwrap_or(0));
    }
    let named: Vec<usize> = (0..columns.len())
        .filter(|&column| OUTCOME_NAMES.contains(&same_word_key(&columns[column]).as_str()))
        .collect();
    if let [only] = named[..] {
        // A column called "class" is not always the outcome, so the summary's first line names it.
        return Ok(only);
    }
    if columns.len() == 1 {
        return Err(table.place().error(format!(
            "there is only one column, {}. If that is several, say what parts them with --delimiter",
            quoted(&columns[0])
        )));
    }
    let has_few_values = |&column: &usize| {
        let values: HashSet<&String> = table.sample().iter().map(|row| &row[column]).collect();
        has_values(column) && values.len() <= (table.sample().len() / 4).max(3)
    };
    let mut candidates: Vec<usize> =
        if named.is_empty() { (0..columns.len()).filter(has_few_values).collect() } else { named };
    if candidates.is_empty() {
        candidates.extend(0..columns.len());
    }
    // The outcome usually stands at one end of the table, so a long list keeps both.
    if candidates.len() > 12 {
        candidates.drain(6..candidates.len() - 6);
    }
    Err(table.place().error(format!(
        "say which column to predict, with --outcome. Candidates are {}",
        list(candidates.iter().map(|&column| &columns[column]))
    )))
}
