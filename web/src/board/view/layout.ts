// Where the piles go on a felt of a given size, and how far a column fans. All in px.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

interface Layout {
  /** Its width. */
  card: number;
  /** Whether cards need their bold faces. */
  small: boolean;
  /** Of the cells, the foundations and the columns, in that order. */
  places: Point[];
}

/** A grid of card places. The foundations are at its right. */
interface Arrangement {
  across: number;
  /** The card widths of height that it needs. */
  down: number;
  /** Rows of cells and foundations over the columns. None if beside them. */
  rowsAbove: number;
  cellsAcross: number;
  foundationsAcross: number;
}

const CARD_HEIGHT = 1.4;
const LEAST_GAP = 0.09;
const WIDEST_GAP = 0.24;
const SMALL_CARD_PX = 66;
const SHORT_FELT_PX = 420;
const COLUMN_NUMBER_PX = 18;
/** The narrowest strip of a covered card whose rank and suit can still be read. */
const LEAST_STRIP_PX = 14;

/** In card widths: the strip of a covered card given room, and the strip that its index fills. */
const FINE = { strip: 0.31, index: 0.29 };
const BOLD = { strip: 0.64, index: 0.5 };

/** @returns The arrangement with the largest cards. */
export function layOut(felt: Size, cells: number, columns: number): Layout {
  const [{ card, across, rowsAbove, cellsAcross, foundationsAcross }] = arrangements(
    felt,
    cells,
    columns,
  )
    .map((grid) => {
      const widest = felt.width / (grid.across * (1 + LEAST_GAP) + LEAST_GAP);
      return { ...grid, card: Math.min(widest, felt.height / grid.down) };
    })
    .sort((one, other) => other.card - one.card);

  const gap = Math.min(card * WIDEST_GAP, (felt.width - across * card) / (across + 1));
  const [stepX, stepY] = [card + gap, card * CARD_HEIGHT + 8];
  const left = (felt.width - across * stepX + gap) / 2;
  const top = Math.max(6, card * 0.14);
  const parting = cells > 0 ? Math.min(card * 0.3, left - gap) : 0;
  const block = (count: number, perRow: number, x: number, y: number): Point[] =>
    Array.from({ length: count }, (_, index) => ({
      x: x + (index % perRow) * stepX,
      y: y + Math.floor(index / perRow) * stepY,
    }));

  const spare = across - columns - (rowsAbove ? 0 : foundationsAcross - cellsAcross);
  const x = left + (spare / 2) * stepX;
  const y = COLUMN_NUMBER_PX + (rowsAbove ? top + rowsAbove * stepY : 0);
  const sideY = rowsAbove ? top : y;
  return {
    card,
    small: card < SMALL_CARD_PX,
    places: [
      ...block(cells, cellsAcross, left - parting, sideY),
      ...block(4, foundationsAcross, left + (across - foundationsAcross) * stepX + parting, sideY),
      ...block(columns, columns, x, y),
    ],
  };
}

/**
 * A column closes up as it grows, but never so far that a card can't be read. Then it is longer
 * than its room, and the table scrolls.
 */
export function fan({ card, small }: Layout, room: number, cards: number) {
  const face = small ? BOLD : FINE;
  const covered = Math.max(0, cards - 1);
  const fitting = (room - card * CARD_HEIGHT) / Math.max(1, covered);
  const strip = Math.max(LEAST_STRIP_PX, Math.min(fitting, card * face.strip));
  return {
    strip,
    length: covered * strip + card * CARD_HEIGHT,
    indexScale: Math.min(1, strip / (card * face.index)),
  };
}

function arrangements(felt: Size, cells: number, columns: number): Arrangement[] {
  const isShort = felt.height < SHORT_FELT_PX;
  // Room for a dealt column and six more cards.
  const column = CARD_HEIGHT + (52 / columns + 6) * (isShort ? 0.48 : 0.29);
  const above = [1, 2].map((rows) => {
    const [cellsAcross, foundationsAcross] = [Math.ceil(cells / rows), 4 / rows];
    const across = Math.max(columns, cellsAcross + foundationsAcross);
    const down = column + rows * (CARD_HEIGHT + 0.2) + 0.35;
    return { across, down, rowsAbove: rows, cellsAcross, foundationsAcross };
  });
  if (!isShort) return above;
  const cellsAcross = Math.ceil(cells / 4);
  const across = cellsAcross + columns + 1.4;
  const down = Math.max(column - 1, 4 * (CARD_HEIGHT + 0.2) + 0.4);
  return [...above, { across, down, rowsAbove: 0, cellsAcross, foundationsAcross: 1 }];
}
