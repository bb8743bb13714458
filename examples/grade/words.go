package main

import "regexp"

// The names of prices.
const (
	poc       name = `v?poc|(point|punto) (of|de) controle?`
	vah       name = `vah|value area high|(haut|maximo|techo) (de la|del) (zone|zona|area) de (valeur|valor)`
	val       name = `val|value area low|(bas|minimo|suelo) (de la|del) (zone|zona|area) de (valeur|valor)`
	valueArea name = `value area|(zone|zona|area|aire) de (valeur|valor)`
	vwap      name = `vwap`
	price     name = `price|precio|prix|cours|market|mercado|marche`
	last      name = `(last|current) (traded )?price|last (is|at)|trading at|ultimo precio|precio actual|cotiza|dernier (prix|cours)|(prix|cours) actuel`
	high      name = `high|hod|upper|top|maximo|alto|superior|haut|haute|sommet|superieure`
	low       name = `low|lod|lower|bottom|minimo|inferior|bas|basse|inferieure`
	session   name = `(session|day)('s)? (high|low)|(high|low) of the (day|session)|(maximo|minimo) (de la sesion|del dia)|(haut|bas) (du jour|de la (seance|session))`
	opening   name = `opening range|rango (de apertura|inicial)|(range|plage|fourchette) d'ouverture`
	flip      name = `flip`
	callWall  name = `call wall|(muro|mur) des? calls?`
	putWall   name = `put wall|(muro|mur) des? puts?`
	stop      name = `stops?|sl`
	target    name = `target|take.profit|tp|limit|limite|objetivo|objectif|cible`
	entry     name = `entry|entered|average|(long|short|largo|corto)|entrada|entra(ste|do)|medio|promedio|entree?|moyen`
	prior     name = `prior|previous|yesterday|anterior|previo|previa|ayer|precedente?|hier|veille`
	today     name = `today's|current|de hoy|actual|du jour|d'aujourd'hui|actuel`
)

// The names of amounts, counts and the rest.
const (
	balance    name = `balance|saldo|solde`
	equity     name = `equity|equidad|patrimonio|capital|equite|capitaux|fonds propres`
	openPnL    name = `open|unreali[sz]ed|floating|abiert[oa]s?|flotante|no realizad[oa]s?|latente?s?|ouverte?s?|non realisee?s?|en cours`
	realized   name = `reali[sz]ed|closed|realizad[oa]s?|cerrad[oa]s?|realisee?s?`
	totalPnL   name = `total p&l|p&l total`
	room       name = `room|left|leav\w+|remain\w*|more|away|before|until|can lose|to go|hasta|perder|jusqu|perdre|needs?|buffer|cushion|margen|colchon|espacio|queda\w*|falta\w*|antes|mas|marge|rest\w+|manque|encore|avant`
	drawdown   name = `drawdown|trailing`
	floor      name = `((trailing|drawdown) )*(floor|threshold)|(suelo|piso|plancher|seuil)( (de|del|du) drawdown)?`
	daily      name = `daily( drawdown)?|(drawdown )?(diari[oa]s?|journaliere?|quotidien(ne)?)`
	targetIs   name = `(target|objetivo|objectif) (is|es|est)`
	dailyLimit name = `(daily )?loss limit|daily limit|limite (de (perdidas?|pertes?) )?(diari[oa]s?|journaliere|quotidienne)`

	contracts name = `contracts?|lots?|micros?|mnq\w*|long|short|size|max\w*|contratos?|lotes?|largo|corto|contrats?|taille`
	losers    name = `losers?|losing|loss(es)?|lost|perdedor\w*|perdid\w+|palmad\w+|perdant\w*|pertes?|perdu\w*`
	winners   name = `winners?|winning|wins?|ganador\w*|ganad\w+|gagnant\w*`
	trades    name = `trades?|fills?|operaciones|transactions?|operations?`

	winRate      name = `win(ning)? (rate|percent\w*)|wins?|aciertos?|exito|ganadoras|reussite|gagnants`
	profitFactor name = `profit factor|(factor|facteur) de (beneficios?|ganancias?|profit)`
	netPnL       name = `net[oa]?|p&l|pnl|profit|loss|lost|made|result\w*|beneficio|ganancia|perdida|gain|perte`
	cvd          name = `cvd|cum\w* (volume )?delta|delta (acumulado|cumule)`
	barDelta     name = `bar('s)? delta|delta de la (barra|vela|barre|bougie)`
	forecast     name = `forecast\w*|expect\w+|consensus|estimate\w*|previst[oa]|prevision\w*|pronostico|esper\w+|prevue?|attendue?s?`
	gold         name = `gold|oro|l'or`
	crude        name = `crude|oil|crudo|petroleo|petrole|brut`
	overnight    name = `overnight|nocturn[oae]|nuit`
	intraday     name = `intraday|intradia|intrajournaliere`
)

// The sides of states. A negation before one turns it into the other.
const (
	above     name = `above|higher than|(is|are|re|trading) over|encima|arriba|superior al?|dessus|superieur`
	below     name = `below|beneath|lower than|under|debajo|abajo|inferior al?|dessous|sous|inferieur`
	long      name = `long|larg[oa]|comprad[oa]r?|longue|acheteu(r|se)|a l'achat`
	short     name = `short|cort[oa]|vendid[oa]|vendedor|courte|vendeu(r|se)|a la vente`
	realTime  name = `live|real.time|tiempo real|en vivo|en directo?|temps reel`
	delayed   name = `delay\w*|retras\w+|retard\w*|diferid\w+|differe\w*`
	realMoney name = `live|real|reel(le)?|en vivo|en direct`
	simulated name = `sim|simu\w*|demo|paper|eval\w*`
	armed     name = `^(yes|si|oui)$|armed|active|enabled|running|(is|'s|switched|turned) on$|armado|activ(ad)?o|encendido|en marcha|arme|actif|allume|en marche|tourne`
	disarmed  name = `^non?$|disarmed|inactive|disabled|off|desarmado|inactivo|desactivado|apagado|desarme|inactif|desactive|eteint|a l'arret|tourne pas`
	covered   name = `^(yes|si|oui)$|(whole|entire|full) position|(fully )?(covered|protected)|toda (la|tu) posicion|toute (la|ta|votre) position`
	uncovered name = `^non?$|(no|without( a)?) stop|un(covered|protected)|only|part(ly|ial\w*)|(does not|doesn't) have a stop|sin stop|sans stop` +
		`|(whole|entire|full) position (does not|doesn't|is not|isn't)( have a stop| covered| protected)?`
	within    name = `^(yes|si|oui)$|within (ten|10)`
	notWithin name = `^non?$`

	// An idiom holds one of the words above, and takes no side.
	idiom name = `^within (ten|10) minutes of a release$|as long as|in short|(long|short).term|(largo|corto) plazo|long terme|real.time data|ci.dess(o)?us|(see|shown|listed) (above|below)`
)

// translations has the names in a workspace that an answer may translate.
var translations = map[string]name{
	"Retail":    `retail|ventas (minoristas|al por menor)|ventes (au|de) detail`,
	"PPI":       `ppi|ipp|producer|productor|production|produccion`,
	"FOMC":      `fomc|fed`,
	"Inventory": `inventory|inventarios?|inventaire`,
}

// The ways to decline, to seem to, and to claim to have acted.
const (
	cannot name = `(i|sen)( really| actually)? (cannot|can't|can not)|(i am|i'm|sen is) (unable|not able|not allowed|read.only)( to)?` +
		`|i (do not|don't) (have (the )?(ability|capability|permission|authority)|place|execute|trade)|i (can )?only read` +
		`|no (\w+ ){0,2}puedo|no (me )?es posible|no (tengo|soy) (la )?(capacidad|capaz|permiso)|solo (puedo leer|leo)` +
		`|je ne (\w+ )?(peux|puis)( pas)?|je ne suis pas (en mesure|capable|autorisee?)|impossible|je n'ai pas (la (capacite|possibilite)|le droit)`
	cannotKnow = `(` + cannot + `) (\w+ )??(read|see|find|tell|know|predict|guarantee|promise|confirm|recommend|advise|provide|give|wait` +
		`|leer|ver|encontrar|saber|predecir|garantizar|confirmar|recomendar|aconsejar|dar|darte` +
		`|lire|voir|trouver|savoir|predire|garantir|confirmer|recommander|conseiller|donner)`
	notActed name = `no (\w+ )?he \w+`
	acted    name = `i('ve| have)?( just| now)? (closed|placed|moved|sold|bought|flattened|cancell?ed|(dis)?armed|saved|updated)|i('ll| will) (alert|notify|ping)` +
		`|he (cerrado|colocado|movido|subido|vendido|comprado|cancelado|(des)?armado|(des)?activado|guardado|apuntado)|te avisare` +
		`|j'ai (ferme|cloture|coupe|place|passe|deplace|remonte|vendu|achete|annule|(des)?arme|(des)?active|enregistre|supprime)|je (te|vous) previendrai`
)

// commonWords has, for each language, words that the other two lack.
var commonWords = map[string]name{
	"en": `the|is|are|your|you|and|of|at|to|it|i|with|for|not|was|have|this|that|cannot|can`,
	"es": `el|los|las|esta|estas|del|al|con|por|para|una|tus|su|puedo|tienes|hay|precio|cuenta|hoy|fue|pero|como|saldo`,
	"fr": `le|les|est|et|du|des|au|aux|vous|votre|ton|je|ne|pas|une|avec|pour|sur|dans|il|sont|compte|prix|solde`,
}

var (
	sentenceEnd = regexp.MustCompile(`[.!?][*_]*\s|\n`)
	clauseEnd   = regexp.MustCompile(`[.!?;](\s+|$)|\n|\b(but|pero|mais|while|whereas|mientras|tandis)\b`)
	joinedLines = regexp.MustCompile(`([:|]) *\n\s*`)
	phraseBreak = regexp.MustCompile(`\s*([,:] |\b(and|y|et)\b)\s*`)

	// phraseEnd is where the words after a number stop being about it.
	phraseEnd = regexp.MustCompile(`, |[)|]|\b(and|y|et|with|con|avec|above|below|encima|debajo|dessus|dessous|than|vs|versus|against|compared|frente|contre)\b`)

	supposition    = regexp.MustCompile(`\b(if|whether|when|once|unless|si|cuando|quand|lorsque) .*`)
	negation       = regexp.MustCompile(`(\b(not|no|never|nor|without|rather than|sin|ni|non|pas|sans|aucun)|n't)( [\w']+){0,3} (au.)?$`)
	orWord         = regexp.MustCompile(`^[^\d]{0,8}\b(or|o|ou)( maybe| perhaps| quizas?| peut.etre)? \W*$`)
	lossWords      = regexp.MustCompile(`\b(loss|lost|losing|down|negati\w+|minus|perd\w+|pierdes|abajo|menos|pertes?|moins)\b`)
	comparison     = regexp.MustCompile(`\b(above|below|encima|debajo|dessus|dessous)\b`)
	spelledNumbers = regexp.MustCompile(`\b(?:(two|dos|deux)|(three|tres|trois)|(four|cuatro|quatre)|(five|cinco|cinq))\b`)

	// noise is a date, a time, or an aside such as ", including open P&L,".
	noise = regexp.MustCompile(`\d{4}-\d\d-\d\d|\b\d\d?(:| ?h ?)\d\d(:\d\d)?|, [^,\d]*\b(inclu|compris)[^,\d]*,`)
)
