# What scripts see, under the names that Ruby Warrior gave it. Scripts reopen these classes, so they
# have no helper methods that one might replace by accident.
module Blastgrid
  # Each takes the arguments that a script may give, and returns what the script gets.
  module Abilities
    DIRECTIONS = %i[forward right backward left].freeze

    class << self
      def check(direction)
        return direction if DIRECTIONS.include?(direction)

        Engine.refuse(RuntimeError.new("unknown direction #{direction.inspect}: use :forward, :right, :backward or :left"))
      end

      def action(name, arguments)
        most = name == :rest! ? 0 : 1
        if arguments.size > most
          Engine.refuse(ArgumentError.new("wrong number of arguments for #{name} (given #{arguments.size}, at most #{most})"))
        end
        [name, *arguments.map { |direction| check(direction) }]
      end

      def feel(direction = :forward)
        Engine.space(Engine.ask("feel", check(direction)))
      end

      def look(direction = :forward)
        Engine.ask("look", check(direction)).map { |state| Engine.space(state) }
      end

      def listen
        Engine.ask("listen").map { |state| Engine.space(state) }
      end

      def health
        Engine.ask("health")
      end

      def direction_of(space)
        Engine.ask("direction_of", *space.location).to_sym
      end

      def direction_of_stairs
        Engine.ask("direction_of_stairs").to_sym
      end

      def distance_of(space)
        Engine.ask("distance_of", *space.location)
      end
    end
  end
end

module RubyWarrior
  class Turn
    attr_reader :action

    def initialize(abilities)
      @action = nil
      abilities.map(&:to_sym).each do |name|
        define_singleton_method(name) do |*arguments|
          next Blastgrid::Abilities.public_send(name, *arguments) unless name.to_s.end_with?("!")

          if @action
            Blastgrid::Engine.refuse(RuntimeError.new("only one action can be performed per turn: #{name} came after #{@action.first}"))
          end
          @action = Blastgrid::Abilities.action(name, arguments)
        end
      end
    end

    def method_missing(name, *)
      Blastgrid::Engine.refuse_if_locked(name)
      super
    end

    # It is what an error calls the receiver.
    def inspect
      "warrior"
    end
  end

  class Space
    def initialize(x, y)
      @x = x
      @y = y
    end

    { wall?: "wall", stairs?: "stairs", empty?: "empty", character: "character" }.each do |name, field|
      define_method(name) { Blastgrid::Engine.ask("space", @x, @y)[field].dup }
    end

    def unit
      Blastgrid::Engine.unit(Blastgrid::Engine.ask("space", @x, @y)["unit"])
    end

    def location
      [@x, @y]
    end

    def warrior?
      unit.is_a?(Units::Warrior)
    end

    def golem?
      unit.is_a?(Units::Golem)
    end

    def player?
      warrior? || golem?
    end

    def enemy?
      unit && Blastgrid::Engine.unit_state(unit)["enemy"]
    end

    def captive?
      unit && unit.bound?
    end

    def ticking?
      unit && unit.abilities.key?(:explode!)
    end

    def to_s
      (unit || (wall? ? "wall" : "nothing")).to_s
    end
  end

  # Some scripts print through it.
  module UI
    class << self
      def puts(*lines)
        $stdout.puts(*lines)
      end
      alias puts_with_delay puts

      def print(*text)
        $stdout.print(*text)
      end
    end
  end

  Position = Struct.new(:x, :y, :direction) do
    def at?(x, y)
      self.x == x && self.y == y
    end

    def space
      Space.new(x, y)
    end
  end

  # `time` is the turns left on an explosive.
  Ability = Struct.new(:name, :time)

  module Units
    class Base
      %w[name character health max_health attack_power bound? alive?].each do |name|
        define_method(name) { Blastgrid::Engine.unit_state(self)[name.chomp("?")].dup }
      end

      def position
        x, y, facing = Blastgrid::Engine.unit_state(self).values_at("x", "y", "facing")
        Position.new(x, y, facing.to_sym) if alive?
      end

      def abilities
        names, time = Blastgrid::Engine.unit_state(self).values_at("abilities", "explodes_in")
        all = names.map { |name| Ability.new(name.to_sym) } + (time ? [Ability.new(:explode!, time)] : [])
        all.map { |ability| [ability.name, ability] }.to_h
      end

      def to_s
        name
      end
    end

    class Warrior < Base; end
    class Sludge < Base; end
    class ThickSludge < Sludge; end
    class Archer < Base; end
    class Wizard < Base; end
    class Captive < Base; end
    class Golem < Base; end

    [Warrior, Archer, Wizard].each do |shooter|
      shooter.send(:define_method, :shoot_power) { Blastgrid::Engine.unit_state(self)["shoot_power"] }
    end
  end
end
