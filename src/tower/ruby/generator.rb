# Ruby 1.8's `generator` library, for scripts that require it. It runs one value ahead of its reader.
module Blastgrid
  GENERATOR = proc do
    include Enumerable

    attr_reader :index
    alias_method :pos, :index

    def initialize(values = nil, &block)
      @block = values ? proc { |generator| values.each { |value| generator.yield(value) } } : block
      rewind
    end

    def yield(value)
      @ready << value
      Fiber.yield
      self
    end

    def end?
      @ready.empty?
    end

    def next?
      !end?
    end

    def current
      raise EOFError, "the generator has no more values" if end?

      @ready.first
    end

    def next
      value = current
      @ready.shift
      @index += 1
      @fiber.resume
      value
    end

    def rewind
      return self if @index == 0

      @index = 0
      @ready = []
      @fiber = Fiber.new { @block.call(self) }
      @fiber.resume
      self
    end

    def each
      rewind
      yield self.next until end?
      self
    end
  end
end
