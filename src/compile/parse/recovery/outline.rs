//! What each piece of a TOML file is for, however broken the file is. Editors and fixes ask this.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::statements::statements;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    Header,
    #[default]
    Key,
    Value,
    Comment,
}

/// A word, a string, or a sign or blank between them. The fields of a sign describe what follows
/// it.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub range: Range<usize>,
    /// For a word or a string, its text within any quotes.
    pub inner: Option<Range<usize>>,
    /// What opens a string. It is empty for anything else.
    pub quotes: &'static str,
    pub role: Role,
    /// The keys that lead here, from the top of the file.
    pub path: Vec<String>,
    /// Where the header or brace starts whose keys these are.
    pub table: usize,
    /// How much of `path` leads to that table.
    pub table_depth: usize,
    /// The innermost `[` or `{` that is open.
    pub bracket: Option<char>,
}

impl Piece {
    /// Its text, if it is a word or a string.
    pub fn word<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.inner.clone().map(|inner| &text[inner])
    }

    pub fn is_string_value(&self) -> bool {
        self.role == Role::Value && !self.quotes.is_empty()
    }
}

/// Shows every piece of `text` to `visit`, in order.
pub fn walk(text: &str, mut visit: impl FnMut(&Piece)) {
    let mut piece = Piece::default();
    let mut header = (0, 0);
    for statement in statements(text) {
        let (offset, source) = (statement.range.start, &text[statement.range]);
        let is_header = source.trim_start_matches([' ', '\t']).starts_with('[');
        // For each open bracket, the state to go back to.
        let mut open: Vec<(Option<char>, usize, usize, usize)> = Vec::new();
        piece.start_line(header);
        for token in Source::new(source)
            .lex()
            .filter(|token| token.kind() != TokenKind::Eof)
        {
            piece.read(
                token.kind(),
                offset + token.span().start()..offset + token.span().end(),
                text,
            );
            match token.kind() {
                TokenKind::Newline if open.is_empty() => piece.start_line(header),
                TokenKind::LeftSquareBracket if is_header && piece.role == Role::Key => {
                    piece.path.clear();
                    (piece.role, piece.table) = (Role::Header, piece.range.start);
                }
                _ if is_header => {}
                TokenKind::Equals => piece.role = Role::Value,
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                    open.push((
                        piece.bracket,
                        piece.table,
                        piece.table_depth,
                        piece.path.len(),
                    ));
                    piece.bracket = text[piece.range.clone()].chars().next();
                    if piece.bracket == Some('{') {
                        (piece.role, piece.table) = (Role::Key, piece.range.start);
                        piece.table_depth = piece.path.len();
                    }
                }
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    if let Some((bracket, table, table_depth, depth)) = open.pop() {
                        piece.path.truncate(depth);
                        piece = Piece {
                            role: Role::Value,
                            bracket,
                            table,
                            table_depth,
                            ..piece
                        };
                    }
                }
                TokenKind::Comma if piece.bracket == Some('{') => {
                    piece.path.truncate(piece.table_depth);
                    piece.role = Role::Key;
                }
                _ => {}
            }
            let role = piece.role;
            if token.kind() == TokenKind::Comment {
                piece.role = Role::Comment;
            }
            visit(&piece);
            piece.role = role;
            if role != Role::Value {
                piece.path.extend(piece.word(text).map(str::to_lowercase));
            }
            if role == Role::Header {
                header = (piece.table, piece.path.len());
            }
        }
    }
}

impl Piece {
    fn start_line(&mut self, (table, depth): (usize, usize)) {
        self.path.truncate(depth);
        (self.role, self.table, self.table_depth, self.bracket) = (Role::Key, table, depth, None);
    }

    fn read(&mut self, kind: TokenKind, range: Range<usize>, text: &str) {
        self.quotes = match kind {
            TokenKind::BasicString => "\"",
            TokenKind::LiteralString => "'",
            TokenKind::MlBasicString => "\"\"\"",
            TokenKind::MlLiteralString => "'''",
            _ => "",
        };
        let start = range.start + self.quotes.len();
        let rest = &text[start..range.end];
        let inner = rest
            .strip_suffix(self.quotes)
            .unwrap_or(rest.trim_end_matches('\r'));
        self.inner = (kind == TokenKind::Atom || !self.quotes.is_empty())
            .then(|| start..start + inner.len());
        self.range = range;
    }
}

/// The word that a cursor touches, or else the piece before the cursor.
pub fn piece_at(text: &str, offset: usize) -> Piece {
    let mut found = Piece::default();
    walk(text, |piece| {
        let touches = piece.range.start <= offset && offset <= piece.range.end;
        let starts_here = piece.range.start == offset;
        if touches && (!starts_here || piece.inner.is_some()) {
            found = piece.clone();
        }
    });
    found
}

/// The keys of the table that `piece` stands in, but for `piece` itself.
pub fn keys_beside(text: &str, piece: &Piece) -> Vec<String> {
    let mut keys = Vec::new();
    walk(text, |other| {
        let is_first_key = other.role == Role::Key && other.path.len() == other.table_depth;
        if is_first_key && other.table == piece.table && other.range != piece.range {
            keys.extend(other.word(text).map(str::to_lowercase));
        }
    });
    keys
}
