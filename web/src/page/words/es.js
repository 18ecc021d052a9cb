// The Spanish for en.js. It is machine-translated, and no native speaker has reviewed it.

/** @type {import("../../shared/words.js").Catalog} */
export const SPANISH = {
  // The header
  "nav.games": "Partidas",
  "nav.new": "Nueva",
  "nav.daily": "Del día",
  "nav.daily_title": "Un reparto nuevo cada día, a medianoche UTC",
  "nav.choose": "Elegir",
  "nav.recent": "Historial",
  "nav.share": "Compartir",
  "nav.rules": "Reglas",
  "name.deal": "Reparto {deal}",
  "name.pysol": "Reparto {deal} de PySolFC",
  "name.daily": "Reparto del día {date}",
  "name.custom": "Posición personalizada",
  "name.record": "{deal}, partida anotada",
  "name.own": "{deal}, tu partida {number}",
  level_title: "Nivel de este reparto",
  no_win: "Sin solución",

  // The games
  "game.kingcell": "KingCell",
  "game.freecell": "FreeCell",
  "game.bakers_game": "Baker’s Game",
  "game.seahaven_towers": "Seahaven Towers",
  "game.bath": "Bath",
  "about.kingcell":
    "Escaleras descendentes de cualquier palo. Solo un rey puede ocupar una columna vacía.",
  "about.freecell":
    "Escaleras descendentes alternando colores. Cualquier carta puede ocupar una columna vacía.",
  "about.bakers_game":
    "Escaleras descendentes del mismo palo. Cualquier carta puede ocupar una columna vacía.",
  "about.seahaven_towers":
    "Diez columnas, con escaleras descendentes del mismo palo. Solo un rey puede ocupar una columna vacía.",
  "about.bath":
    "Diez columnas, con escaleras descendentes alternando colores. Solo un rey puede ocupar una columna vacía.",

  // A house rule, in a few words
  "house.several": "{count} reglas propias",
  "house.free_cells": { one: "{count} celda", other: "{count} celdas" },
  "house.column_count": "{count} columnas",
  "house.build.rank": "cualquier palo",
  "house.build.color": "colores alternos",
  "house.build.suit": "mismo palo",
  "house.empty_column.any": "huecos libres",
  "house.empty_column.king": "solo reyes",
  "house.run_limit.linear": "límite lineal",
  "house.run_limit.doubling": "límite que se duplica",
  "house.run_limit.stepwise": "escaleras paso a paso",
  "house.run_limit.single": "de una en una",
  "house.run_limit.unlimited": "escaleras sin límite",
  "house.take_back.true": "se pueden bajar cartas",

  // Choose
  "choose.title": "Elige una partida",
  "choose.house_rules": "Reglas propias",
  "choose.level": "Nivel, también para «Nueva» y «Del día»",
  "choose.on_the_table": "El actual",
  "choose.deal": "Repartir",
  "choose.preview": "Vista previa",
  "field.game": "Juego",
  "field.free_cells": "Celdas",
  "field.column_count": "Columnas",
  "field.build": "Escaleras",
  "field.empty_column": "Columnas vacías",
  "field.run_limit": "Cartas que se mueven a la vez",
  "field.take_back": "Las cartas pueden bajar de las bases",
  "field.source": "Reparto",
  "field.difficulty": "Nivel",
  "field.deal": "N.º de reparto",
  "field.numbering": "Numeración",
  "field.dialect": "Jugadas automáticas",
  "field.text": "Un enlace, un código, un tablero o una lista de jugadas",
  "build.rank": "Cualquier palo",
  "build.color": "Color alterno",
  "build.suit": "Mismo palo",
  "empty_column.any": "Cualquier carta",
  "empty_column.king": "Solo reyes",
  "run_limit.linear": "(celdas libres + 1) × (columnas vacías + 1)",
  "run_limit.doubling": "Celdas libres + 1, el doble por cada columna vacía",
  "run_limit.stepwise": "Como si se movieran de una en una",
  "run_limit.single": "Solo una",
  "run_limit.unlimited": "Sin límite",
  "source.winnable": "Al azar, con solución",
  "source.random": "Al azar",
  "source.daily": "El de hoy (cambia a medianoche UTC)",
  "source.number": "Por número",
  "source.paste": "Pegar enlace, tablero o jugadas",
  "difficulty.any": "Cualquiera",
  "difficulty.easy": "Fácil",
  "difficulty.medium": "Medio",
  "difficulty.hard": "Difícil",
  "difficulty.expert": "Experto",
  "dialect.any": "Deducirlo del texto",
  "dialect.standard": "Escritas, como las demás",
  "dialect.microsoft": "Omitidas, como en Microsoft FreeCell",
  "dialect.freecell_pro": "Omitidas, como en FreeCell Pro",

  // Pasted text
  "paste.link": "un enlace",
  "paste.code": "el código de una posición",
  "paste.number": "un número de reparto",
  "paste.board": "un tablero",
  "paste.record": "una lista de jugadas",
  "paste.unknown":
    "Esto no parece un enlace a una partida, un código, un tablero (JD KD 2S…) ni jugadas (26 76 5a…).",
  "paste.read_as": "Se ha leído como {what}.",
  "paste.read_as_for": "Se ha leído como {what}: {game}.",
  "paste.failed": "{heading} {cause}",
  "paste.moves": { one: "Tiene {count} jugada.", other: "Tiene {count} jugadas." },
  "paste.winning_moves": { one: "Gana en {count} jugada.", other: "Gana en {count} jugadas." },
  "paste.autoplay_added": "Se cuentan también las jugadas automáticas, que no venían escritas.",
  "paste.skipped": "Se ha omitido, en la línea {line}: «{text}»",
  "paste.skipped_more": "Después se ha omitido más texto.",
  "paste.begun_before": "Ya has empezado esta partida. Elijas lo que elijas, seguirá guardada.",
  "paste.won_before":
    "Ya has ganado esta partida. Elijas lo que elijas, tu victoria seguirá guardada.",
  "paste.column": "Columna {number}: {cards}.",
  "paste.play": "Jugar",
  "paste.step_through": "Ver paso a paso",
  "paste.resume": "Abrir mi partida",
  "paste.afresh": "Jugar desde cero",

  // Recent
  "recent.title": "Tus partidas",
  "recent.played": "Partidas",
  "recent.games_won": "Victorias",
  "recent.streak": "Días de racha",
  "recent.over_par": "Media sobre el par",
  "recent.dailies": "Repartos del día",
  "recent.any_level": "Cualquiera",
  "recent.last": "Últimas partidas",
  "recent.none": "Las partidas se guardan aquí desde la primera jugada.",
  "recent.more": "Ver más",
  "recent.won": "Ganada",
  "recent.begun": "En curso",
  "recent.moves": { one: "{count} jugada", other: "{count} jugadas" },
  "recent.earlier_win": {
    one: "También ganada en {count} jugada",
    other: "También ganada en {count} jugadas",
  },

  // Share
  "share.start": "Enlace al reparto",
  "share.moves": "Enlace a las jugadas",
  "share.position": "Enlace a esta posición",
  "share.board": "Esta posición, en texto",
  "share.record": "Las jugadas, en texto",
  "share.no_moves": "Aún no hay jugadas",
  "share.copy": "Copiar",
  "share.copied": "Copiado",
  "share.selected": "Marcado",

  // Rules
  "rules.title": "Cómo se juega",
  "rule.aim": "Sube las 52 cartas a las cuatro bases, por palos, del as al rey.",
  "rule.places": {
    one: "Hay {columns} columnas y {count} celda. En la celda cabe una carta cualquiera.",
    other: "Hay {columns} columnas y {count} celdas. En cada celda cabe una carta cualquiera.",
  },
  "rule.no_cells": "Hay {columns} columnas y ninguna celda.",
  "rule.build.rank":
    "En las columnas se forman escaleras descendentes, sin importar el palo: cualquier 7 va sobre cualquier 8.",
  "rule.build.color":
    "En las columnas se forman escaleras descendentes, alternando colores: un 7 rojo va sobre un 8 negro.",
  "rule.build.suit":
    "En las columnas se forman escaleras descendentes del mismo palo: el 7 de corazones va sobre el 8 de corazones.",
  "rule.empty_column.any": "Cualquier carta puede ocupar una columna vacía.",
  "rule.empty_column.king": "Solo un rey puede ocupar una columna vacía.",
  "rule.run_limit.linear":
    "La escalera que está al final de una columna se mueve entera, si no tiene más de (celdas libres + 1) × (columnas vacías + 1) cartas.",
  "rule.run_limit.doubling":
    "La escalera que está al final de una columna se mueve entera, hasta una carta más que celdas libres haya. Cada columna vacía duplica ese número.",
  "rule.run_limit.stepwise":
    "La escalera que está al final de una columna se mueve entera, si se podría llevar carta a carta usando los huecos libres.",
  "rule.run_limit.unlimited":
    "La escalera que está al final de una columna se mueve entera, por larga que sea.",
  "rule.run_limit.single": "Las cartas se mueven de una en una.",
  "rule.take_back.true": "La carta de arriba de una base puede volver al juego.",
  "rule.take_back.false": "Una carta que ha subido a su base ya no puede bajar.",
  "rules.moving": "Cómo mover",
  "rules.gestures":
    "Arrastra una carta, o tócala para que vaya al sitio más probable. Para elegir el sitio sin arrastrar, mantenla pulsada un momento y toca una de las pilas iluminadas.",
  "rules.par":
    "El par es el mínimo de jugadas para ganar un reparto, contando las cartas que suben solas. Cuando ganas, el informe te muestra dónde gastaste jugadas de más, y puedes practicarlas.",
  "rules.daily": "El reparto del día es el mismo para todo el mundo, y cambia a medianoche UTC.",
  "keys.title": "Teclas",
  "keys.piles": "Columna, celda o base: primero el origen y luego el destino",
  "keys.tools": "Deshacer, rehacer, pista",
  "keys.arrows": "Ir a las cartas y recorrerlas",
  "keys.enter": "Intro",
  "keys.pick_up": "Tomar o dejar; dos veces equivale a un toque",
  "keys.put_back": "Devolver a su sitio",

  // Settings
  "settings.title": "Ajustes",
  "settings.autoplay": "Subir las cartas a su base cuando no haya riesgo",
  "settings.four_color": "Baraja de cuatro colores: uno por palo",
  "settings.warn": "Avisarme en cuanto una jugada haga perder la partida. Cuenta como ayuda",
  "settings.language": "Idioma",
  "settings.browser_language": "El del navegador",

  // Waiting, failing, and the ways on
  close: "Cerrar",
  cancel: "Cancelar",
  loading: "Cargando…",
  loading_game: "Cargando la partida…",
  unsaved: "Este navegador no está guardando tu partida. Si recargas la página, la perderás.",
  storage_full:
    "A este navegador no le queda espacio para tu partida. Si recargas la página, la perderás.",
  "fault.link": "Este enlace no lleva a ninguna partida. {cause}",
  "fault.saved_elsewhere": "Este enlace es de una partida guardada en otro navegador.",
  "fault.invalid_saved_game":
    "Las jugadas guardadas de esta partida están dañadas, o son de una versión posterior. Si la empiezas de nuevo, se borrarán.",
  "fault.too_large": "El texto es demasiado largo.",
  "fault.rare_level":
    "No se encontró ningún reparto de nivel «{level}» con estas reglas. En «Elegir» puedes cambiar el nivel o las reglas.",
  "fault.rare_win":
    "No se encontró ningún reparto con solución con estas reglas. Puedes cambiarlas en «Elegir».",
  "fault.number":
    "No hay ningún reparto con ese número. Los de Microsoft van del 1 al 8.589.934.591.",
  "fault.value": "«{value}» no es una opción válida para «{field}».",
  "fault.few_cells": "Para repartir este juego hacen falta más celdas.",
  "fault.daily_cells": "El reparto del día de este juego necesita al menos {count} celdas.",
  "fault.move": "No se puede hacer la jugada {number}. {reason}",
  "fault.written_move":
    "No se puede hacer la jugada {number} ({move}, en la línea {line}). {reason}",
  "fault.dialect":
    "Estas jugadas se pueden leer de más de una forma. Elige una en «Jugadas automáticas».",
  "fault.record": "No se pueden leer sus jugadas.",
  "fault.invalid_card": "Contiene algo que no es una carta.",
  "fault.duplicate_card": "Hay una carta repetida.",
  "fault.missing_card": "Faltan cartas. Comprueba que has copiado todas las columnas.",
  "fault.too_many_cells": "Tiene más celdas de las que permiten estas reglas.",
  "way.retry": "Reintentar",
  "way.back": "Volver a mi partida",
  "way.deal": "Empezar otra partida",
  "way.start_over": "Empezarla de nuevo",
  "way.any_level": "Repartir con cualquier nivel",
  "way.any_deal": "Repartir aunque quizá no tenga solución",
  "way.cells": "Jugarlo con {count} celdas",
  "way.make_room": {
    one: "Borrar mi partida más antigua",
    other: "Borrar mis {count} partidas más antiguas",
  },
};
