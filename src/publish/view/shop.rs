use super::blocks::{BlockBody, BlockRole, RowView, TableView, demoted};
use super::writer::EntryWriter;
use crate::game::model::shop::{Shop, Ware};
use crate::game::prose::rich::{Align, Node, Rich};
use crate::publish::labels::Labels;

pub fn write(writer: &mut EntryWriter<'_>, shop: &Shop) {
    let (book, labels) = (writer.book, writer.labels);
    if let Some(keeper) = &shop.keeper {
        let link = Node::entry(keeper, book.name_of(keeper));
        writer.field(labels.keeper(), &Rich::paragraph(vec![link]));
    }
    writer.home(&shop.home);

    writer.role = BlockRole::Stock;
    if !shop.stock.is_empty() {
        writer.add(BlockBody::Table(wares(&shop.stock, true, labels)));
    }
}

pub fn wares(wares: &[Ware], is_for_sale: bool, labels: &Labels) -> TableView {
    let mut columns = vec![
        (labels.ware().to_owned(), Align::Left),
        (labels.slots().to_owned(), Align::Center),
    ];
    if is_for_sale {
        columns.push((labels.cost().to_owned(), Align::Center));
    }

    let or_dash = |value: Option<String>| Rich::plain(value.unwrap_or("—".into()));
    let row = |ware: &Ware| {
        let slots = ware.slots.map(|slots| slots.to_string());
        let mut cells = vec![name_and_remark(ware), or_dash(slots)];
        if is_for_sale {
            cells.push(or_dash(ware.cost.map(|cost| labels.keyword(cost).into())));
        }
        RowView {
            anchor: None,
            cells,
        }
    };
    TableView {
        rolls: None,
        is_grid: false,
        columns,
        rows: wares.iter().map(row).collect(),
    }
}

fn name_and_remark(ware: &Ware) -> Rich {
    let name = match &ware.id {
        Some(id) => Node::entry(id, &ware.name),
        None => Node::text(&ware.name),
    };
    match &ware.text {
        Some(text) => demoted(text).after(vec![name, Node::text(":")]),
        None => Rich::paragraph(vec![name]),
    }
}
