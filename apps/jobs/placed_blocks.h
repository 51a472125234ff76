// What a script's blocks need before they go into a real world.
#pragma once
#include <string>

#include "libsurvey/edit_set.h"

namespace seam {
/// Warns of each placed vanilla block that no release has. With `strict`, throws InputError for a state that
/// its block cannot have, as the world would get the default in its place.
void checkPlacedBlocks(const EditSet& edits, const std::string& script, bool strict);

/// Takes away the plants and snow whose ground has been cut from under them: nothing updates when a chunk
/// loads.
void dropLoosePlants(EditSet& edits);
}  // namespace seam
