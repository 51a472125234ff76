// What minecraft-data says that each version of the game has.
import minecraftData from 'minecraft-data'
import legacy from 'minecraft-data/minecraft-data/data/pc/common/legacy.json' with { type: 'json' }

const FLATTENED = 1451
const releases = minecraftData.supportedVersions.pc
  .filter((name) => /^\d+(\.\d+)+$/.test(name))
  .map((name) => minecraftData(name))
  .filter((data) => data && data.blocksArray)

/** The newest release that is no later than a DataVersion. A snapshot of 1.13 or 1.18 gets that release. */
function releaseOf (dataVersion) {
  if (dataVersion === 0) return minecraftData('1.8.8')
  if (dataVersion >= FLATTENED) dataVersion = Math.max(dataVersion, 1519)
  if (dataVersion >= 2832) dataVersion = Math.max(dataVersion, 2860)
  return releases.filter((data) => (data.version.dataVersion ?? 0) <= dataVersion).at(-1)
}

function valuesOf (property) {
  if (property.type === 'bool') return ['true', 'false']
  return property.values ?? Array.from({ length: property.num_values }, (_, value) => String(value))
}

function parseState (text) {
  const [name, list] = text.replace('minecraft:', '').replace(']', '').split('[')
  return { name, properties: Object.fromEntries(list ? list.split(',').map((pair) => pair.split('=')) : []) }
}

function stateText (name, properties) {
  const list = Object.entries(properties).sort().map((pair) => pair.join('=')).join(',')
  return list ? `${name}[${list}]` : name
}

/** Why a release cannot hold a state such as "oak_log[axis=y]" or "17:4" just as it is, or nothing. */
function blockFault (release, text) {
  if (/^\d+:\d+$/.test(text)) {
    if (!release.blocks[parseInt(text)]) return 'no such id'
    return legacy.blocks[text] ? undefined : 'no such data'
  }
  const { name, properties } = parseState(text)
  const block = release.blocksByName[name]
  if (!block) return 'no such block'
  const wrong = block.states.find((property) => !valuesOf(property).includes(properties[property.name]))
  if (wrong) return `a wrong or missing ${wrong.name}`
  return block.states.length === Object.keys(properties).length ? undefined : 'a property too many'
}

function hasBiome (release, biome) {
  return Boolean(/^\d+$/.test(biome) ? release.biomes[biome] : release.biomesByName[biome.replace('minecraft:', '')])
}

export { FLATTENED, blockFault, hasBiome, legacy, parseState, releaseOf, releases, stateText, valuesOf }
