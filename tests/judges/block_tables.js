// Judges our tables of blocks and biomes by minecraft-data, for every release that it knows.
// usage: node block_tables.js build/bin/stored_forms
import { execFileSync } from 'node:child_process'
import { FLATTENED, blockFault, hasBiome, legacy, parseState, releases, stateText, valuesOf } from './game_data.js'

const newest = releases.at(-1)
const faults = []

function storedForms (version, kind, texts) {
  const input = texts.map((text) => `${version} ${kind} ${text}\n`).join('')
  return execFileSync(process.argv[2], { input, maxBuffer: 1 << 28 }).toString().replaceAll('minecraft:', '').split('\n')
}

/** A block's bare name, and a state for each value of each property. */
function samplesOf (block) {
  const states = block.states.flatMap((property) =>
    valuesOf(property).map((value) => stateText(block.name, { [property.name]: value })))
  return [block.name, ...states]
}

function defaultsOf (block) {
  const defaults = {}
  let offset = block.defaultState - block.minStateId
  for (const property of [...block.states].reverse()) {
    defaults[property.name] = valuesOf(property)[offset % property.num_values]
    offset = Math.floor(offset / property.num_values)
  }
  return defaults
}

const samples = newest.blocksArray.flatMap(samplesOf)
const biomes = newest.biomesArray.map((biome) => biome.name)

// minecraft-data gives 1.10 and 1.13.1 the blocks of the release before, and 1.7 none of its rare biomes.
const isIncomplete = (release) => /^1\.(10|13\.1$)/.test(release.version.minecraftVersion)

for (const release of releases.filter((each) => !isIncomplete(each))) {
  const name = release.version.minecraftVersion
  const version = { 1.7: 70, 1.8: 80 }[release.version.majorVersion] ?? release.version.dataVersion
  let standIns = 0
  storedForms(version, 'block', samples).slice(0, -1).forEach((stored, index) => {
    const fault = blockFault(release, stored)
    if (fault) faults.push(`${name}: ${samples[index]} is stored as ${stored}: ${fault}`)
    if (version >= FLATTENED && samples[index] === parseState(samples[index]).name && parseState(stored).name !== samples[index]) standIns++
  })
  storedForms(version, 'biome', biomes).slice(0, -1).forEach((stored, index) => {
    if (!hasBiome(release, stored) && !(version < 80 && stored > 128)) faults.push(`${name}: the biome ${biomes[index]} is stored as ${stored}`)
  })
  console.log(`${name}: ${samples.length} states` + (version >= FLATTENED ? `, ${standIns} blocks under another name` : ''))
}

// In the newest release nothing needs a stand-in, and what is not given takes the game's default.
const exempt = /_leaves|instrument=|rotation=/ // leaves are kept alive; the other two changed lately
storedForms(newest.version.dataVersion, 'block', samples).slice(0, -1).forEach((stored, index) => {
  const { name, properties } = parseState(samples[index])
  const wanted = stateText(name, { ...defaultsOf(newest.blocksByName[name]), ...properties })
  if (stored !== wanted && !exempt.test(wanted)) faults.push(`${samples[index]} is stored as ${stored}, not ${wanted}`)
})

// What the game makes of each number in 1.13 must lead back to a number of the same meaning.
const numbered = Object.entries(legacy.blocks)
const renamed = { grass: 'short_grass', grass_path: 'dirt_path', sign: 'oak_sign', wall_sign: 'oak_wall_sign', stone_slab: 'smooth_stone_slab' }
const todays = numbered.map(([, state]) => state.replace(/^minecraft:(\w+)/, (_, old) => renamed[old] ?? old))
const differing = storedForms(1343, 'block', todays).slice(0, -1)
  .map((stored, index) => [numbered[index], stored])
  .filter(([[, state], stored]) => legacy.blocks[stored] !== state)
console.log(`${numbered.length - differing.length} of ${numbered.length} numbers lead back to the same meaning`)
if (process.argv.includes('--list')) differing.forEach(([[code, state], stored]) => console.log(code, state, stored))

faults.forEach((fault) => console.log(`FAIL ${fault}`))
console.log(faults.length ? `${faults.length} faults` : 'all checks hold')
process.exitCode = faults.length ? 1 : 0
