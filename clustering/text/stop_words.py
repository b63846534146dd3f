"""Words that say nothing about a paper's subject."""

_ENGLISH = """
about above across after afterwards again against al all almost alone along already also although
always am among amongst an and another any anyone anything anywhere are around as at be became
because become becomes becoming been before behind being below beside besides between beyond both
but by can cannot could did do does doing done down due during each eg either else elsewhere enough
especially et etc even ever every everyone everything everywhere except few for former from further
furthermore had has have having he hence her here hereby herein hers herself him himself his how
however ie if in indeed instead into is it its itself just latter less many may me meanwhile might
more moreover most mostly much must my myself namely neither never nevertheless next no nobody none
nor not nothing now of off often on once one only onto or other others otherwise our ours ourselves
out over own per perhaps quite rather same seem seemed seems several shall she should since so some
somehow someone something sometimes somewhere still such than that the their theirs them themselves
then there thereafter thereby therefore therein these they this those though through throughout thus
to together too toward towards under unless until up upon us versus very via vs was we well were
what whatever when whenever where whereas whereby wherein wherever whether which while who whoever
whom whose why will with within without would yet you your yours
"""

# French, German, Spanish, Portuguese, Italian, Dutch and Russian, less any English terms.
_OTHER = """
au aux avec ce ces cette dans de des du elle en entre est été être il la le les leur mais nous ont
ou par pour qui que sont sur un une
als auch auf aus bei das dass dem der diese dieser durch ein eine einem einen einer eines für im ist
mit nach nicht oder sich sind über und vom von werden wie wir wird zu zum zur
como con del desde el esta este fue las los más para por se sobre su sus una
ao da das dos em foi mais na nas não nos os pela pelo são um uma
che dei della delle di gli nel nella sono
een het naar niet ook te voor zijn
без для его если же из или их как на не но об от по при со так также что это
"""

ENGLISH_STOP_WORDS = frozenset(_ENGLISH.split())
OTHER_STOP_WORDS = frozenset(_OTHER.split())
STOP_WORDS = ENGLISH_STOP_WORDS | OTHER_STOP_WORDS

# The rest shape names only. No phrase holds a filler word, and a generic word needs company.
_FILLER = """
abstract acknowledgements affect affects aim aims allow allows appear appears approach approaches
article authors background based called conclusion conclusions copyright demonstrate dept describe
described describes discuss discussed dissertation draft elsevier extended findings following found
fulfillment given gives inc include includes including introduce introduction investigate
investigated ltd new novel obtained overview paper papers pp preliminary present presented presents
proc proceedings propose proposed provide provides report reserved result results show showed shown
shows springer submitted suggest suggests thesis two three use used uses using various vol
"""
_GENERIC = """
algorithm algorithms analyses analysis application applications applied aspects assessment
associated case cases change changes class comparison conference data department design development
different effect effective effects efficient evaluation evidence example examples experiment
experiments factors framework function functions general high impact implementation important
information international issues journal large level literature low method methodology methods model
models number performance problem problems process research review role science set simple solution
structure studies study support survey system systems task tasks technical technique techniques
theory time tool tools type university version way work year years
adult aged animals female human humans male middle
"""
FILLER = frozenset(_FILLER.split())
GENERIC = frozenset(_GENERIC.split())
INSTITUTIONS = frozenset(["college", "department", "institute", "journal", "school", "university"])

# Chinese function characters, and hiragana, in which Japanese writes its own.
PARTICLES = "[的了和与及是在于\u3041-\u309f]"
