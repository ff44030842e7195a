//! A form's paths, which are the same however the author spelt the file.

use serde_json::Value;

use super::messages::Place;
use crate::author::edit::Step;
use crate::author::edit::layout::{Layout, Member};
use crate::author::edit::list_shorthand;
use crate::base::files::MANIFEST;
use crate::compile::parse::keys::{Form, Key, Shape};
use crate::compile::parse::kinds;
use crate::game::value::id::Kind;

impl Place {
    pub fn new(file: &str, path: &[Step]) -> Place {
        Place {
            file: file.into(),
            path: path.into(),
        }
    }

    pub fn child(&self, step: impl Into<Step>) -> Place {
        let mut child = self.clone();
        child.path.push(step.into());
        child
    }

    pub fn parent(&self) -> Place {
        Place::new(&self.file, &self.path[..self.path.len().saturating_sub(1)])
    }

    /// Its position, if it is in a list.
    pub fn index(&self) -> Option<usize> {
        match self.path.last()? {
            Step::Index(index) => Some(*index),
            Step::Key(_) => None,
        }
    }

    pub fn is_entry(&self) -> bool {
        self.file != MANIFEST && self.path.len() == 2
    }

    /// The keys of the entry or manifest that it is in, and the steps from there.
    pub fn root(&self) -> Option<(&'static Shape, &[Step])> {
        if self.file == MANIFEST {
            return Some((kinds::MANIFEST, &self.path));
        }
        let [Step::Key(kind), Step::Index(_), steps @ ..] = self.path.as_slice() else {
            return None;
        };
        Some((kinds::shape_of(Kind::from_key(kind)?), steps))
    }

    /// The key whose value it is, or in whose list or map it is.
    pub fn key(&self) -> Option<&'static Key> {
        let (shape, steps) = self.root()?;
        let names: Vec<&str> = steps.iter().filter_map(Step::key).collect();
        kinds::key_at(shape, &names)
    }

    /// The keys of the record that it is, or of each of its records.
    pub fn shape(&self) -> Option<&'static Shape> {
        match self.root()? {
            (shape, []) => Some(shape),
            _ => self.key()?.shape(),
        }
    }

    /// Whether it is a table's rows as a whole.
    pub fn is_rows(&self) -> bool {
        let last = self.path.last().and_then(Step::key);
        self.key()
            .is_some_and(|key| key.form == Form::Rows && last == Some(key.name))
    }
}

/// What the author wrote at a form's path.
pub fn written<'a>(layout: &'a Layout, path: &[Step]) -> Option<&'a Value> {
    let mut value = &layout.value;
    let mut is_rows = false;
    for (depth, step) in path.iter().enumerate() {
        value = match (step, value) {
            (Step::Index(index), Value::Object(rows)) if is_rows => rows.values().nth(*index)?,
            // One value without brackets is a list of one.
            (Step::Index(0), one) if !one.is_array() => one,
            // A list of cells stands for its row.
            (Step::Key(key), Value::Array(_)) if list_shorthand(&path[..depth]) == Some(key) => {
                value
            }
            _ => step.follow(value)?,
        };
        is_rows = Place::new("", &path[..=depth]).is_rows();
    }
    Some(value)
}

/// The innermost field, record or entry that holds a byte of a file.
pub fn place_at(file: &str, layout: &Layout, offset: usize) -> Place {
    let typed = member_at(&layout.statements, offset).map_or(&[][..], |member| &member.path);
    let mut place = Place::new(file, &[]);
    if file == MANIFEST {
        descend(&mut place, kinds::MANIFEST, &layout.value, typed);
        return place;
    }

    let Some((Step::Key(name), rest)) = typed.split_first() else {
        return place;
    };
    let Some(kind) = Kind::from_key(name) else {
        return place;
    };
    let (index, entry, rest) = element(&layout.value[name], rest);
    place.path = vec![name.as_str().into(), index.into()];
    descend(&mut place, kinds::shape_of(kind), entry, rest);
    place
}

fn member_at(members: &[Member], offset: usize) -> Option<&Member> {
    let started = members.partition_point(|member| member.core.start <= offset);
    let member = members[..started].last()?;
    Some(member_at(&member.inner, offset).unwrap_or(member))
}

/// Follows a path as it is typed for as long as the forms have a field for it.
fn descend(place: &mut Place, shape: &Shape, record: &Value, typed: &[Step]) {
    if record.is_array()
        && let Some(key) = shape.list_shorthand()
    {
        place.path.push(key.name.into());
        return place.path.extend(typed.first().cloned());
    }
    let Some((Step::Key(name), rest)) = typed.split_first() else {
        if record.is_string()
            && let Some(key) = shape.shorthand()
        {
            place.path.push(key.name.into());
        }
        return;
    };
    let Some(key) = shape.key(name) else { return };
    place.path.push(key.name.into());

    let value = &record[name];
    let (step, value, rest) = match (key.form, rest) {
        (Form::One, _) => (None, value, rest),
        (Form::Words, _) | (_, []) => return,
        (Form::Map, [Step::Key(name), rest @ ..]) => {
            (Some(name.as_str().into()), &value[name], rest)
        }
        (Form::Rows, [Step::Key(roll), rest @ ..]) => {
            let mut rolls = value.as_object().into_iter().flat_map(|rows| rows.keys());
            let index = rolls.position(|other| other == roll).unwrap_or_default();
            (Some(index.into()), &value[roll], rest)
        }
        _ => {
            let (index, value, rest) = element(value, rest);
            (Some(index.into()), value, rest)
        }
    };
    place.path.extend::<Option<Step>>(step);
    if let Some(shape) = key.shape() {
        descend(place, shape, value, rest);
    }
}

fn element<'v, 's>(list: &'v Value, typed: &'s [Step]) -> (usize, &'v Value, &'s [Step]) {
    match typed {
        [Step::Index(index), rest @ ..] => (*index, &list[index], rest),
        _ => (0, list, typed),
    }
}
