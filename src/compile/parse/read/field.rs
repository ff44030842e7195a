//! One key of a record, as it was read.

use crate::base::source::Span;

#[derive(Clone, Debug, Default)]
pub enum Field<T> {
    #[default]
    Absent,
    /// The author wrote it, and its fault has been reported.
    Broken,
    Given {
        key: Span,
        span: Span,
        value: T,
    },
}

impl<T> Field<T> {
    pub fn get(&self) -> Option<&T> {
        self.at().map(|(value, _)| value)
    }

    pub fn at(&self) -> Option<(&T, Span)> {
        if let Field::Given { value, span, .. } = self {
            Some((value, *span))
        } else {
            None
        }
    }

    pub fn copied(&self) -> Option<T>
    where
        T: Copy,
    {
        self.get().copied()
    }

    pub fn span(&self) -> Option<Span> {
        self.at().map(|(_, span)| span)
    }

    pub fn key(&self) -> Option<Span> {
        if let Field::Given { key, .. } = self {
            Some(*key)
        } else {
            None
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Field::Absent)
    }

    pub fn is_broken(&self) -> bool {
        matches!(self, Field::Broken)
    }

    /// Marks an absent key as one whose fault has been reported.
    pub fn excuse(&mut self) {
        if self.is_absent() {
            *self = Field::Broken;
        }
    }
}
