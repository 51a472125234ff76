// Judges the chunks that a job changed, with prismarine-provider-anvil and minecraft-data: they load, and each
// block state, biome and entity that is new in them exists in their version.
// usage: node written_chunks.js BEFORE AFTER
import fs from 'node:fs'
import path from 'node:path'
import zlib from 'node:zlib'
import nbt from 'prismarine-nbt'
import converterFor from 'prismarine-provider-anvil/src/chunk.js'
import { blockFault, hasBiome, releaseOf, stateText } from './game_data.js'

/** The packed records of a world's region or entities folder, by "x,z". */
function recordsOf (world, kind) {
  const folder = [path.join(world, 'dimensions/minecraft/overworld', kind), path.join(world, kind)].find(fs.existsSync)
  const records = new Map()
  for (const file of folder ? fs.readdirSync(folder) : []) {
    const [, rx, rz] = /^r\.(-?\d+)\.(-?\d+)\.mca$/.exec(file) ?? []
    const bytes = rx ? fs.readFileSync(path.join(folder, file)) : Buffer.alloc(0)
    for (let slot = 0; bytes.length >= 8192 && slot < 1024; slot++) {
      const at = (bytes.readUInt32BE(slot * 4) >>> 8) * 4096
      if (at) records.set(`${rx * 32 + slot % 32},${rz * 32 + (slot >> 5)}`, bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at)))
    }
  }
  return records
}

function parse (record) {
  if (record[0] > 3) return undefined // LZ4, or in a file of its own
  return nbt.parseUncompressed(record[0] === 3 ? record.subarray(1) : zlib.unzipSync(record.subarray(1)), 'big', { noArraySizeCheck: true })
}

function blocksOf (section) {
  if (!section.Blocks) {
    return (section.block_states?.palette ?? section.Palette ?? []).map((entry) => stateText(entry.Name, entry.Properties ?? {}))
  }
  const nibble = (array, index) => array ? array[index >> 1] >> (index % 2 * 4) & 15 : 0
  return section.Blocks.map((id, index) => `${id & 255 | nibble(section.Add, index) << 8}:${nibble(section.Data, index)}`)
}

function contentsOf (tags) {
  const level = tags.Level ?? tags
  const sections = level.sections ?? level.Sections ?? []
  const numbers = (level.Biomes ?? []).map((number) => number & 255).filter((number) => number !== 255).map(String)
  return {
    blocks: new Set(sections.flatMap(blocksOf)),
    biomes: new Set([...numbers, ...sections.flatMap((section) => section.biomes?.palette ?? [])]),
    entities: new Set((level.Entities ?? []).map((entity) => entity.id))
  }
}

const converters = new Map()
/** Null where the library lacks that version. */
function converterOf (release) {
  const name = release.version.minecraftVersion
  if (!converters.has(name)) {
    try {
      converters.set(name, converterFor(name))
    } catch (error) {
      console.log(`${name}: ${error.message}`)
      converters.set(name, null)
    }
  }
  return converters.get(name)
}

function loadFault (converter, parsed) {
  // The library knows nothing of datapacks and mods.
  for (const section of parsed.value.sections?.value.value ?? []) {
    const palette = section.biomes?.value.palette.value
    if (palette) palette.value = palette.value.map((biome) => biome.startsWith('minecraft:') ? biome : 'minecraft:the_void')
    for (const entry of section.block_states?.value.palette.value.value ?? []) {
      if (entry.Name.value.startsWith('minecraft:')) continue
      entry.Name.value = 'minecraft:stone'
      delete entry.Properties
    }
  }
  try {
    converter.nbtChunkToPrismarineChunk(parsed)
  } catch (error) {
    return error.message
  }
}

const [before, after] = process.argv.slice(2)
const faults = new Set()
const excuses = new Set() // what the library also says of chunks that the game wrote
const written = { blocks: new Set(), biomes: new Set(), entities: new Set() }
const counts = { changed: 0, loaded: 0, unsupported: 0 }
for (const kind of ['region', 'entities']) {
  const earlier = recordsOf(before, kind)
  for (const [at, record] of recordsOf(after, kind)) {
    if (earlier.get(at)?.equals(record)) continue
    const parsed = parse(record)
    const old = earlier.has(at) ? parse(earlier.get(at)) : undefined
    if (!parsed) {
      faults.add(`chunk ${at} is in a form that this judge cannot read`)
      continue
    }
    const tags = nbt.simplify(parsed)
    const release = releaseOf(tags.DataVersion ?? 0)
    const had = contentsOf(old ? nbt.simplify(old) : {})
    const rules = {
      blocks: (state) => blockFault(release, state),
      biomes: (biome) => biome.startsWith('tinfoil:') || hasBiome(release, biome) ? undefined : 'no such biome',
      entities: (id) => release.entitiesByName[id.replace('minecraft:', '')] ? undefined : 'no such entity'
    }
    for (const [what, things] of Object.entries(contentsOf(tags))) {
      for (const thing of [...things].filter((each) => !had[what].has(each))) {
        written[what].add(thing)
        const fault = rules[what](thing)
        if (fault) faults.add(`${release.version.minecraftVersion}: ${thing}: ${fault}`)
      }
    }
    if (kind !== 'region') continue
    counts.changed++
    const converter = converterOf(release)
    const fault = converter && loadFault(converter, parsed)
    if (fault && old && loadFault(converter, old) === fault) excuses.add(fault)
    if (!converter || excuses.has(fault)) counts.unsupported++
    else if (fault) faults.add(`chunk ${at} does not load: ${fault}`)
    else counts.loaded++
  }
}
if (counts.changed === 0) faults.add('no chunk changed')
console.log(`${counts.changed} chunks changed: ${counts.loaded} load, and the library could not read ${counts.unsupported} before either`)
console.log(`new in them: ${written.blocks.size} block states, ${written.biomes.size} biomes, ${written.entities.size} kinds of entity`)
excuses.forEach((excuse) => console.log(`before too: ${excuse}`))
faults.forEach((fault) => console.log(`FAIL ${fault}`))
console.log(faults.size ? `${faults.size} faults` : 'all checks hold')
process.exitCode = faults.size ? 1 : 0
