#include "libplanner/seam/ring_profile.h"

#include <optional>

#include "libplanner/field/curves.h"

namespace seam {
namespace {
constexpr float kDamFall = 0.8F;      // blocks down for each block out, on a dam's lower face
constexpr float kLongestRisers = 16;  // all together; a taller stretch gets steeper ones
constexpr float kWidestStrand = 10;
constexpr float kDike = 4;
constexpr float kHeadland = 0.5F;  // how much wider or narrower a tall stretch's terraces may be
constexpr float kShoreWander = 3.5F;
constexpr float kRounding = 10;  // of the corners where two limits of the water meet

float widestStrand(const Config& config, float coves) {
  return kWidestStrand * real(std::min(config.cliffRun, 1.0)) * ease(0.1F, 0.9F, coves);
}

class Profile {
 public:
  Profile(const RingPlace& place, const Config& config)
      : at_(place),
        config_(config),
        toDam_(place.toDam * (1 + 0.3F * place.wander.shore + 0.2F * place.wander.floor)),
        foot_(real(place.level) + std::max(0.F, place.damAbove - kDamFall * std::max(0.F, toDam_ - 2))),
        drop_(place.edge - foot_),
        pastDam_(toDam_ - 4.5F - place.damAbove / kDamFall + 2 * place.wander.terraces),
        out_(real(config.lipWidth)) {}

  RingColumn shape() {
    const bool onLip = at_.distance <= out_ + 0.3F;
    if (onLip && !at_.inlet) return lip();
    if (config_.lagoonWidth == 0) return {};
    if (onLip) return lagoon();
    if (at_.warped > widestProfile(config_, std::abs(drop_), at_.wander.coves)) return {};
    if (const std::optional<RingColumn> tier = terraces())
      return spare(tier->ground) > 0 ? *tier : RingColumn{};
    return lagoon();
  }

 private:
  /// The room that is left once ground of this height has sloped back to the land.
  [[nodiscard]] float spare(float height) const { return at_.room - 2 - 0.9F * std::abs(height - at_.land); }

  [[nodiscard]] RingColumn lip() const {
    const float height = at_.lip;
    const float taper = 1 + std::min(std::abs(height - real(at_.ground)) / 2, 12.F);
    return {Zone::Lip, mix(real(at_.ground), height, clamp01(at_.room / taper))};
  }

  /// Steps down from the lip, a riser and a tread at a time. Nothing, if the column lies past the last.
  std::optional<RingColumn> terraces() {
    const float lipWidth = out_;
    const float step = real(config_.levelStep);
    const float tiers = (std::abs(drop_) - real(config_.lagoonDrop)) / step;
    // In a cove the lip stands straight over the lagoon, so that it can pour.
    const float tooTall = ease(0, 3, drop_ - real(config_.maxFallDrop));
    const float ashore = std::max({ease(-0.25F, 0.25F, at_.wander.coves), tooTall, ease(0, 2, -drop_)});
    // Headlands and bays, so that the tiers of a tall stretch are not rings round the base.
    const float headland = 1 + kHeadland * at_.wander.coves * ease(-6, 4, beyondPools());
    const float squeeze = headland * mix(1, 0.5F, at_.seaShare);
    const float run = squeeze * std::min(real(config_.cliffRun), kLongestRisers / (std::abs(drop_) + 1));

    const float headlands = poursOntoPools() ? 0 : ashore * ease(0.2F, 0.7F, at_.wander.coves);
    float above = mix(at_.lip, at_.edge, ease((at_.distance - lipWidth) / 6));
    for (int tier = config_.maxTerraces; tier >= 0; --tier) {
      const float height = treadHeight(tier);
      const float sloping =
          mix(std::max(headlands, ease(0, 4, beyondPools())), 1, ease((out_ - lipWidth) / 3));
      const float riser = std::abs(above - height) * run * sloping;
      if (at_.warped < out_ + riser && riser > 0) {
        return RingColumn{Zone::Terrace, mix(above, height, clamp01((at_.warped - out_) / riser))};
      }
      out_ += riser;
      const float width =
          squeeze * (tier == 0 ? strand() : treadWidth(tier, tiers) * (config_.fallsOntoPools ? 1 : ashore));
      out_ += width;
      if (at_.warped < out_ && width > 0) return tread(tier, tiers, height);
      above = height;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool poursOntoPools() const { return config_.fallsOntoPools && drop_ > 0; }

  /// By how much the drop is too great for pools to take it up.
  [[nodiscard]] float beyondPools() const {
    const int stepped = config_.lagoonDrop + config_.levelStep + 2;
    const int toTopPool = poursOntoPools() ? std::max(stepped, config_.maxFallDrop) : stepped;
    return std::abs(drop_) - real(toTopPool + config_.maxTerraces * config_.levelStep);
  }

  /// Tier 0 is the lagoon's shore. The others are a step apart, or share out a drop that is greater.
  [[nodiscard]] float treadHeight(int tier) const {
    const float shared = foot_ + 1 + (drop_ - 1) * real(tier) / real(config_.maxTerraces + 1);
    if (tier == 0 || drop_ < 1) return shared;
    const float stepped = std::min(foot_ + 1 + real(tier * config_.levelStep), at_.edge);
    const float knolls = std::min(0.12F * drop_, 4.F) * at_.wander.floor;
    return mix(stepped, shared + knolls, ease(0, 5, beyondPools()));
  }

  [[nodiscard]] float treadWidth(int tier, float tiers) const {
    const float wander =
        std::clamp(1.5F * (tier % 2 == 0 ? at_.wander.terraces : at_.wander.shore), -1.F, 1.F);
    const float share = mix(0.8F + 0.2F * wander, 0.55F + 0.45F * wander, ease(0, 6, beyondPools()));
    return real(config_.terraceWidth) * share * ease(-0.5F, 0, tiers - real(tier));
  }

  /// Low ground at the foot of the last riser, which comes and goes so that the inner shore is not the base's
  /// outline. Below the water's level it is a dike, and unbroken.
  [[nodiscard]] float strand() const {
    return std::max(widestStrand(config_, at_.wander.coves) * (1 - clamp01(at_.edgeDepth)),
                    kDike * ease(1, 3, -drop_));
  }

  [[nodiscard]] RingColumn tread(int tier, float tiers, float height) const {
    // The rim swells into a shelf here and there, which parts the pool into basins; the tiers take turns.
    const float swelling = tier % 2 == 0 ? at_.wander.floor : -at_.wander.floor;
    const float widestRim = real(config_.terraceWidth) * (poursOntoPools() ? 0.4F : 1.3F);
    const float rim = 1.5F + widestRim * ease(-0.25F, 0.75F, swelling);
    const float inset = std::min({out_ - at_.warped - rim, 12 * (tiers - real(tier) + 0.4F),
                                  -3 * beyondPools(), pastDam_, spare(height) - 3});
    if (tier == 0 || drop_ < 0 || inset <= 0) return {Zone::Terrace, height};
    const Height level = toHeight(at_.level + tier * config_.levelStep);
    return {Zone::Terrace, real(level) - std::min(1.5F + inset / 2, 3.F), level, false, inset};
  }

  [[nodiscard]] RingColumn lagoon() const {
    const float across = std::max(at_.warped - out_, 0.F);
    const float width = real(config_.lagoonWidth) * (0.8F + 0.2F * at_.wander.width);
    const float bank = real(config_.bankWidth);
    const float wander = kShoreWander * at_.wander.shore;
    // A lagoon that is wide enough to fill the band would trace its limit.
    const float bays = 0.25F * real(std::max(config_.lagoonWidth - 64, 0)) *
                       clamp01(0.5F - 0.6F * at_.wander.width - 0.3F * at_.wander.shore);
    const float inRing =
        softMin(width - across + wander, spare(foot_) - bank + std::min(wander, 0.F) - bays, kRounding);
    if (inRing <= -bank) return {};

    const float inset = softMin(inRing, pastDam_, kRounding);
    const bool joinsWater = at_.water == at_.level && pastDam_ > 0;
    if (inset <= 0 && !joinsWater)
      return {Zone::Bank, foot_ + (-inset + 2 * at_.wander.floor > 2.5F ? 2.F : 1.F)};

    const float fromShore = std::min(inset, across + 1);
    const float hollow = clamp01(0.38F + 0.55F * at_.wander.floor);
    const float bed = 2 + real(config_.lagoonDepth - 2) * hollow * ease(fromShore / 9);
    const float offLine = std::abs(across - width * (0.5F + 0.18F * at_.wander.channel));
    const float inChannel = ease(0.19F * width + 1, 0.07F * width, offLine) * ease(fromShore / 5);
    const float depth = std::max(bed, mix(bed, real(config_.fissureDepth), inChannel));
    const bool channel = inChannel > 0.8F && config_.fissureDepth > 0;
    if (!joinsWater) return {Zone::Lagoon, meetEdge(real(at_.level) - depth), at_.level, channel, fromShore};

    // Water that is there keeps its floor, but for digging near its shores and a scree below the terraces.
    const float digging = ease(inset / 6) * ease(14, 4, at_.offshore);
    const float dug = std::min(real(at_.ground), real(at_.level) - depth * digging);
    const float scree = at_.inlet ? dug : real(at_.level) - 2 - 1.3F * across;
    return {Zone::Lagoon, meetEdge(std::max(dug, scree)), at_.level, channel && digging > 0.8F,
            fromShore * digging};
  }

  /// Where the base's own edge is under water, the floor starts from the base's.
  [[nodiscard]] float meetEdge(float floor) const {
    const float edgeFloor = real(at_.level) - std::max(at_.edgeDepth, 1.F);
    const float reach = std::min(4 + 2 * std::abs(edgeFloor - floor), 0.6F * real(config_.lagoonWidth) + 1);
    return mix(floor, edgeFloor, ease(0.5F, 2, at_.edgeDepth) * ease(1 - at_.distance / reach));
  }

  const RingPlace& at_;
  const Config& config_;
  float toDam_;    // give or take spurs and gullies
  float foot_;     // what dry ground is measured from: the lagoon's level, rising towards a dam
  float drop_;     // from the edge to that; negative for a base below the water
  float pastDam_;  // blocks beyond a dam's foot
  float out_;      // how far the profile has come, in warped distance
};
}  // namespace

RingColumn shapeRing(const RingPlace& place, const Config& config) { return Profile(place, config).shape(); }

float widestProfile(const Config& config, float drop, float coves) {
  const float tiers = std::clamp((drop - real(config.lagoonDrop)) / real(config.levelStep) + 1.5F, 0.F,
                                 real(config.maxTerraces));
  const float risers = std::min(real(config.cliffRun) * (drop + 8), kLongestRisers + 4);
  const float terraces =
      tiers * real(config.terraceWidth) + risers + std::max(widestStrand(config, coves), kDike);
  return real(config.lipWidth + config.lagoonWidth + config.bankWidth) +
         (1 + kHeadland * std::max(coves, 0.F)) * terraces + kShoreWander;
}
}  // namespace seam
